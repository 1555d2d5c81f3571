"""Map aquaculture in satellite mosaics. Each function's module is imported when the function is first used."""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.1.0"

_MODULES = {
    "measure_area": "analysis.area",
    "assess_map": "analysis.accuracy.assess",
    "measure_change": "analysis.change",
    "measure_series": "analysis.series",
    "extract_polygons": "analysis.polygons",
    "write_report": "analysis.report.report",
    "draw_sample": "analysis.accuracy.sampling",
    "open_dataset": "data.prepare.prepare",
    "prepare_dataset": "data.prepare.prepare",
    "run_demo": "demo.study",
    "RaftmapError": "errors",
    "evaluate": "inference.evaluate",
    "predict": "inference.predict",
    "Predictor": "inference.predictor",
    "review_points": "review.review",
    "slice_mosaic": "chips.slice",
    "suggest_marks": "chips.next_marks",
    "export_model": "networks.export",
    "train_classifier": "training.classifier.train",
    "train_deeplab": "training.deeplab.train",
    "train_mlc": "training.mlc",
}

if TYPE_CHECKING:
    from raftmap.analysis.accuracy.assess import assess_map as assess_map
    from raftmap.analysis.accuracy.sampling import draw_sample as draw_sample
    from raftmap.analysis.area import measure_area as measure_area
    from raftmap.analysis.change import measure_change as measure_change
    from raftmap.analysis.polygons import extract_polygons as extract_polygons
    from raftmap.analysis.report.report import write_report as write_report
    from raftmap.analysis.series import measure_series as measure_series
    from raftmap.chips.next_marks import suggest_marks as suggest_marks
    from raftmap.chips.slice import slice_mosaic as slice_mosaic
    from raftmap.data.prepare.prepare import open_dataset as open_dataset
    from raftmap.data.prepare.prepare import prepare_dataset as prepare_dataset
    from raftmap.demo.study import run_demo as run_demo
    from raftmap.errors import RaftmapError as RaftmapError
    from raftmap.inference.evaluate import evaluate as evaluate
    from raftmap.inference.predict import predict as predict
    from raftmap.inference.predictor import Predictor as Predictor
    from raftmap.networks.export import export_model as export_model
    from raftmap.review.review import review_points as review_points
    from raftmap.training.classifier.train import train_classifier as train_classifier
    from raftmap.training.deeplab.train import train_deeplab as train_deeplab
    from raftmap.training.mlc import train_mlc as train_mlc
else:
    __all__ = list(_MODULES)

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module 'raftmap' has no attribute {name!r}")
        return getattr(import_module(f"raftmap.{_MODULES[name]}"), name)

    def __dir__() -> list[str]:
        return ["__version__", *__all__]
