"""Map aquaculture in satellite mosaics. Each name's module is imported when the name is first used."""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.2.0"

_NAMES = {
    "analysis.accuracy.assess": ["assess_map"],
    "analysis.accuracy.result": ["Assessment"],
    "analysis.accuracy.sampling": ["DrawnPoints", "draw_sample"],
    "analysis.area": ["Areas", "measure_area"],
    "analysis.change": ["Change", "measure_change"],
    "analysis.polygons": ["Polygons", "extract_polygons"],
    "analysis.report.report": ["Report", "write_report"],
    "analysis.series": ["Series", "measure_series"],
    "api.predictor": ["Predictor"],
    "chips.next_marks": ["NextMarks", "suggest_marks"],
    "chips.slice": ["SlicedMosaic", "slice_mosaic"],
    "data.prepare.prepare": ["open_dataset", "prepare_dataset"],
    "data.prepare.summary": ["PreparedDataset"],
    "demo.study": ["Demo", "run_demo"],
    "errors": ["RaftmapError"],
    "inference.evaluate": ["Evaluation", "evaluate"],
    "inference.predict": ["Prediction", "predict"],
    "networks.export": ["Export", "export_model"],
    "results": ["Result"],
    "review.review": ["Review", "review_points"],
    "training.classifier.train": ["train_classifier"],
    "training.deeplab.train": ["train_deeplab"],
    "training.mlc": ["train_mlc"],
    "training.result": ["Trained"],
}
_MODULES = {name: module for module, names in _NAMES.items() for name in names}

if TYPE_CHECKING:
    from raftmap.analysis.accuracy.assess import assess_map as assess_map
    from raftmap.analysis.accuracy.result import Assessment as Assessment
    from raftmap.analysis.accuracy.sampling import DrawnPoints as DrawnPoints
    from raftmap.analysis.accuracy.sampling import draw_sample as draw_sample
    from raftmap.analysis.area import Areas as Areas
    from raftmap.analysis.area import measure_area as measure_area
    from raftmap.analysis.change import Change as Change
    from raftmap.analysis.change import measure_change as measure_change
    from raftmap.analysis.polygons import Polygons as Polygons
    from raftmap.analysis.polygons import extract_polygons as extract_polygons
    from raftmap.analysis.report.report import Report as Report
    from raftmap.analysis.report.report import write_report as write_report
    from raftmap.analysis.series import Series as Series
    from raftmap.analysis.series import measure_series as measure_series
    from raftmap.api.predictor import Predictor as Predictor
    from raftmap.chips.next_marks import NextMarks as NextMarks
    from raftmap.chips.next_marks import suggest_marks as suggest_marks
    from raftmap.chips.slice import SlicedMosaic as SlicedMosaic
    from raftmap.chips.slice import slice_mosaic as slice_mosaic
    from raftmap.data.prepare.prepare import open_dataset as open_dataset
    from raftmap.data.prepare.prepare import prepare_dataset as prepare_dataset
    from raftmap.data.prepare.summary import PreparedDataset as PreparedDataset
    from raftmap.demo.study import Demo as Demo
    from raftmap.demo.study import run_demo as run_demo
    from raftmap.errors import RaftmapError as RaftmapError
    from raftmap.inference.evaluate import Evaluation as Evaluation
    from raftmap.inference.evaluate import evaluate as evaluate
    from raftmap.inference.predict import Prediction as Prediction
    from raftmap.inference.predict import predict as predict
    from raftmap.networks.export import Export as Export
    from raftmap.networks.export import export_model as export_model
    from raftmap.results import Result as Result
    from raftmap.review.review import Review as Review
    from raftmap.review.review import review_points as review_points
    from raftmap.training.classifier.train import train_classifier as train_classifier
    from raftmap.training.deeplab.train import train_deeplab as train_deeplab
    from raftmap.training.mlc import train_mlc as train_mlc
    from raftmap.training.result import Trained as Trained
else:
    __all__ = list(_MODULES)

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module 'raftmap' has no attribute {name!r}")
        found = getattr(import_module(f"raftmap.{_MODULES[name]}"), name)
        if not isinstance(found, type):
            found = import_module("raftmap.api.boundary").public(found)
        return globals().setdefault(name, found)

    def __dir__() -> list[str]:
        return ["__version__", *__all__]
