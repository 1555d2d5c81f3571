"""The boundary between raftmap and a notebook or script. Below it, every input is a path."""
