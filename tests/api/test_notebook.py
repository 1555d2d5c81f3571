import os
import re

import nbformat
from nbclient import NotebookClient

from tests.scenes import ROOT

# Smaller crops would be slower: each round on marks first draws a fixed number of pixels to shuffle.
QUICK = 'recipe = {"weights": "none", "steps": 80, "precision": "float32", "batch_size": 2, "colour": 0.2}'
CHECKS = """
true_hectares = sum(raft.area for raft in rafts) / 10_000
assert abs(raft.hectares - true_hectares) < 2 * raft.hectares_ci95 + 0.1, (raft, true_hectares)
assert (change.classes["raft"].new_objects, change.classes["raft"].removed_objects) == (8, 0), change
"""


def test_the_tutorial_runs_and_shows_its_progress_and_tables(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT), prepend=os.pathsep)
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path / "ipython"))
    notebook = nbformat.read(ROOT / "docs" / "tutorial.ipynb", 4)
    (parameters,) = (cell for cell in notebook.cells if "parameters" in cell.metadata.get("tags", ()))
    parameters.source = QUICK
    notebook.cells.append(nbformat.v4.new_code_cell(CHECKS))
    NotebookClient(notebook, timeout=600, resources={"metadata": {"path": tmp_path}}).execute()

    def shown(call):
        (cell,) = (cell for cell in notebook.cells if cell.cell_type == "code" and call in cell.source)
        return "".join(output.get("text") or output["data"].get("text/html", "") for output in cell.outputs)

    assert "<progress" in shown("train_deeplab") and "ipywidgets" not in str(notebook.cells)
    assert "Predicting with" in shown("raftmap.predict")
    assert re.search(r"<td[^>]*>West</td><td[^>]*>raft</td>", shown("measure_area"))
    assert (tmp_path / "study" / "report.html").exists()
