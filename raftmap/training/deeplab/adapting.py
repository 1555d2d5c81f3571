"""Starting from a trained model, for a new bay or year."""

from dataclasses import fields, replace
from typing import TYPE_CHECKING, Any

from raftmap.bundle import Bundle
from raftmap.classes import ClassTable
from raftmap.data.records.dataset import Dataset
from raftmap.doubts import doubt
from raftmap.errors import RaftmapError
from raftmap.networks.design import DeepLabDesign
from raftmap.training.recipe import Recipe, load_recipe
from raftmap.training.survey import Survey

if TYPE_CHECKING:
    from raftmap.backends.tensorflow import keras


def inherited_design(parent: Bundle) -> DeepLabDesign:
    """The network of the model to adapt."""
    if parent.kind != "deeplab":
        raise RaftmapError(f"{parent.path} is a model of kind {parent.kind}; --from takes a DeepLab model.")
    stored = parent.settings["network"]
    values: dict[str, Any] = {entry.name: stored[entry.name] for entry in fields(DeepLabDesign)}
    return replace(DeepLabDesign(**values), atrous_rates=tuple(stored["atrous_rates"]))


def inherit(parent: Bundle, recipe: Recipe, dataset: Dataset, survey: Survey) -> tuple[Recipe, Survey]:
    """The recipe with the parent's network, and the survey with the input scaling that its weights expect."""
    if (parent.bands, parent.dtype) != (dataset.bands, dataset.dtype):
        raise RaftmapError(
            f"{parent.path} was trained on {parent.bands} band(s) of {parent.dtype}, but these labels are on "
            f"{dataset.bands} of {dataset.dtype}; choose bands with --bands, or train without --from."
        )
    for name in (name for name in parent.classes.names if dataset.classes.find(name) is None):
        doubt(f"these labels have no {name}, so the adapted model will not have that class")
    design = inherited_design(parent)
    if recipe.network not in (design, load_recipe().network):
        raise RaftmapError(f"The recipe's network is not that of {parent.path}; leave its [network] section out.")
    if design.pooled_tile_px and recipe.augmentation.crop_px != (crop_px := parent.settings["augmentation"]["crop_px"]):
        raise RaftmapError(
            f"{parent.path} pools over crops of {crop_px} px; pass the --recipe that it was trained with."
        )
    fitting = replace(recipe.fitting, weights=f"{parent.path.resolve().name} ({parent.digest})")
    scaling = replace(survey.scaling, mean=parent.scaling.mean, std=parent.scaling.std)
    return replace(recipe, network=design, fitting=fitting), replace(survey, scaling=scaling)


def check_validation(parent: Bundle, dataset: Dataset) -> None:
    """Say so if the parent has learnt some of the images that now validate."""
    learnt = {*parent.held_out, *parent.learnt}
    if learnt and (count := sum(sample.digest in learnt for sample in dataset.samples("val"))):
        doubt(f"{parent.path} has learnt {count} of the validation images, so the scores flatter; hold out new images")


def copy_weights(parent: Bundle, network: keras.Model, classes: ClassTable) -> None:
    """Give `network` the parent's weights. Classes are matched by name, and a new one starts afresh."""
    from raftmap.networks.storage import load_network

    *body, kernel, bias = load_network(parent).get_weights()
    *_, new_kernel, new_bias = network.get_weights()
    for class_id, name in enumerate(classes.names):
        if (known := parent.classes.find(name)) is not None:
            new_kernel[..., class_id], new_bias[class_id] = kernel[..., known], bias[known]
        else:
            # Below the mean of the others it wins no pixel until it is learnt, which random weights would.
            new_kernel[..., class_id], new_bias[class_id] = kernel.mean(axis=-1), bias.mean() - 1
    network.set_weights([*body, new_kernel, new_bias])
