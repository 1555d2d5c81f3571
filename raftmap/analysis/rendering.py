"""The templates of reports and QGIS styles. Everything put into them is escaped."""

import base64
import io
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from PIL import Image

from raftmap.analysis import wording

_environment = Environment(
    loader=PackageLoader("raftmap.analysis"), autoescape=True, undefined=StrictUndefined, trim_blocks=True,
    lstrip_blocks=True,
)  # fmt: skip
_environment.filters |= {"hectares": wording.hectares, "percent": wording.percent, "count": wording.count}
_environment.filters |= {"parts": wording.parts, "interval": wording.interval}


def render(template: str, **values: Any) -> str:
    """Fill in a file from `templates`."""
    return _environment.get_template(template).render(values)


def data_url(image: Image.Image, kind: str, **options: Any) -> str:
    """A picture as text that a page can hold."""
    file = io.BytesIO()
    image.save(file, kind, **options)
    return f"data:image/{kind};base64,{base64.b64encode(file.getvalue()).decode()}"
