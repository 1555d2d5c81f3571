"""`train deeplab`: labels to a model folder."""

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import asdict
from typing import Any

from raftmap.bands.meaning import BandChoice, Wanted
from raftmap.bundle import LEARNT_FROM, MANIFEST, OWN_MAP, Bundle
from raftmap.data.prepare.prepare import open_dataset, temporary_dataset
from raftmap.data.prepare.split import Holdout
from raftmap.doubts import with_doubts
from raftmap.errors import RaftmapError
from raftmap.files.outputs import FolderOutput
from raftmap.files.paths import PathLike, as_path, as_paths, is_image
from raftmap.geo.sources import files_behind
from raftmap.networks.design import BACKBONES
from raftmap.networks.downloads import find_weights
from raftmap.progress import log
from raftmap.training.checkpoint import Checkpoint
from raftmap.training.deeplab.adapting import check_validation, inherit, inherited_design
from raftmap.training.deeplab.planning import plan_training
from raftmap.training.deeplab.unmarked import own_labels
from raftmap.training.recipe import load_recipe, named_settings, recipe_names
from raftmap.training.result import Trained
from raftmap.training.survey import dataset_digest, survey_dataset


@with_doubts("doubts")
def train_deeplab(
    data: PathLike | Sequence[PathLike] | None,
    output: PathLike,
    *,
    recipe: PathLike = "default",
    backbone: str | None = None,
    weights: PathLike | None = None,
    minutes: float | None = None,
    steps: int | None = None,
    seed: int | None = None,
    from_model: PathLike | None = None,
    bands: BandChoice = None,
    encoding: str | None = None,
    image: PathLike | None = None,
    label_field: str | None = None,
    aoi: PathLike | None = None,
    classes: PathLike | None = None,
    partial: bool = False,
    validation: Sequence[PathLike] = (),
    val_share: float | None = None,
    overwrite: bool = False,
) -> Trained:
    """Train DeepLab v3+, and write a model folder.

    What the recipe leaves open is fitted to the labels. The scores are from before the validation images were learnt.
    An interrupted run continues, from `OUTPUT.partial.npz`, when it is repeated.

    Args:
        data: A prepared dataset, or anything that `prepare_dataset` reads. With `from_model` and `image` it may be
            None, and the model then learns its own map of that imagery.
        output: The model folder.
        recipe: The name of a recipe, or a TOML file. The next five arguments replace its values.
        backbone: The encoder.
        weights: `imagenet`, `none`, or a safetensors file in timm's layout.
        minutes: The whole fitting budget. The learning-rate schedule ends with it.
        steps: The budget in steps instead.
        seed: The seed of the first weights and of the crops.
        from_model: A DeepLab model to adapt. It sets the network and the first weights.
        overwrite: Whether an earlier model may be replaced.

    The other arguments say how to read labels that are not yet prepared, as in `prepare_dataset`.
    """
    weights = None if weights is None else str(weights)
    flags: dict[str, Any] = {"backbone": backbone, "weights": weights, "minutes": minutes, "steps": steps, "seed": seed}
    chosen = load_recipe(recipe, **flags)
    parent = None if from_model is None else Bundle.load(from_model)
    if parent and (weights or backbone not in (None, inherited_design(parent).backbone)):
        raise RaftmapError(f"{parent.path} sets the network and its weights; leave out --backbone and --weights.")
    paths = as_paths(data) if data else []
    if parent and image is None and len(paths) == 1 and is_image(paths[0]):
        image, paths = paths[0], []
    unmarked = not paths
    inputs = [from_model, *paths, weights, None if recipe in recipe_names() else recipe, image, aoi, classes]
    bands = parent.wanted(bands) if parent else bands
    if unmarked and not (parent and image):
        raise RaftmapError("No labels were given; name some, or adapt a model without any by --from and --image.")
    with ExitStack() as stack:
        folder = stack.enter_context(FolderOutput(output, MANIFEST, overwrite=overwrite, inputs=files_behind(*inputs)))
        if unmarked and parent and image:
            inherited_design(parent)
            opened = temporary_dataset(own_labels(parent, as_path(image), Wanted.of(bands)), Holdout())
        else:
            opened = open_dataset(
                paths, bands=bands, encoding=encoding, image=image, label_field=label_field, aoi=aoi, classes=classes,
                partial=partial, validation=validation, val_share=val_share,
            )  # fmt: skip
        dataset = stack.enter_context(opened)
        survey = survey_dataset(dataset, paths[0] if paths else image)
        given = named_settings(recipe) | {key: value for key, value in flags.items() if value is not None}
        given |= {"steps": chosen.fitting.steps, "minutes": chosen.fitting.minutes, "weights": chosen.fitting.weights}
        plan = plan_training(dataset, given, parent)
        for reason in plan.reasons:
            log.info("%s", reason)
        chosen = load_recipe(recipe, **flags | plan.settings)
        notes: dict[str, Any] = {"fitted": plan.to_json()}
        if unmarked:
            notes[LEARNT_FROM] = OWN_MAP
        if parent:
            if paths:
                check_validation(parent, dataset)
            chosen, survey = inherit(parent, chosen, dataset, survey)
        start = parent or find_weights(chosen.fitting.weights, BACKBONES[chosen.network.backbone])
        run, saved = Checkpoint.beside(folder, [asdict(chosen), dataset_digest(dataset)], overwrite)

        # TensorFlow starts only now, so that a mistake above is reported at once.
        from raftmap.training.deeplab.session import run_session

        return run_session(dataset, survey, chosen, start, run, saved, folder, notes)
