"""The classifier tables in docs/benchmarks.md.

    python benchmarks/classifiers.py DATA WORK [ROW...]

DATA holds rsmas/, cameratrap/ and beans/. Each ROW is the start of a row's name; without any, all are run.
"""

import json
import sys
from pathlib import Path

from measuring import measure

data, work = (Path(argument).resolve() for argument in sys.argv[1:3])
work.mkdir(parents=True, exist_ok=True)


def recipe(name: str, network: str = "", fitting: str = "", balancing: str = "") -> list[object]:
    (path := work / f"{name}.toml").write_text(
        f"[network]\n{network}\n[fitting]\n{fitting}\n[balancing]\n{balancing}\n"
    )
    return ["--recipe", path]


# The names of the bean images carry their official split.
beans = work / "beans.csv"
rows = (f"{file},{file.parent.name},{file.name.split('_')[0]}\n" for file in sorted(data.glob("beans/*/*.jpg")))
beans.write_text("path,label,split\n" + "".join(rows), encoding="utf-8")

# The coral paper's table, scaled to two cores.
small_smote = "synthesise = 'images'\nautoencoder_width = 16\nautoencoder_steps = 250"
scratch = recipe(
    "scratch", "backbone = 'resnet18'\nimage_px = 48\nall_levels = false",
    "weights = 'none'\nmode = 'finetune'\nsteps = 200\nbatch_size = 32\nupright = false", small_smote,
)  # fmt: skip
transfer = [*recipe("transfer", "backbone = 'resnet50'\nimage_px = 160", "", small_smote), "--folds", 5]
traps = [data / "cameratrap", "--folds", 5, "--groups", data / "cameratrap" / "groups.csv"]
tuned_traps = [data / "cameratrap", "--groups", data / "cameratrap" / "groups.csv", "--recipe", "camera-trap"]

ROWS = {
    "rsmas-default": [data / "rsmas", "--folds", 5],
    **{f"coral-scratch-{b}": [data / "rsmas", *scratch, "--balance", b] for b in ("none", "deepsmote", "deepsmote-f1")},
    **{f"coral-transfer-{b}": [data / "rsmas", *transfer, "--balance", b] for b in ("none", "deepsmote-f1")},
    **{
        f"traps-{b}": [*traps, "--balance", b] for b in ("none", "weights", "ros", "rus", "ros-rus", "logit-adjustment")
    },
    **{f"traps-two-phase-{s}": [*traps, "--balance", "two-phase", "--sampler", s] for s in ("ros", "rus", "ros-rus")},
    "traps-deepsmote-f1": [*traps, "--balance", "deepsmote-f1"],
    **{f"tuned-traps-{b}": [*tuned_traps, "--balance", b] for b in ("none", "two-phase")},
    **{
        f"pretrained-traps-{b}": [*tuned_traps, "--weights", "imagenet", "--steps", 150, "--balance", b]
        for b in ("none", "two-phase")
    },
    "recipe-coral": [data / "rsmas", "--recipe", "coral"],
    "beans-default": [beans],
    "beans-recipe-inception": [beans, "--recipe", "crop-disease"],
    "beans-recipe-svm": [beans, "--recipe", "crop-disease-svm"],
    "beans-recipe-cnn": [beans, "--recipe", "crop-disease-cnn", "--minutes", 3],
    **{
        f"beans-{backbone}-{mode}": [beans, "--backbone", backbone, "--mode", mode, "--minutes", 10]
        for backbone in ("resnet50", "inception_v3")
        for mode in ("bottleneck", "finetune")
    },
}

for name, arguments in ROWS.items():
    if name.startswith(tuple(sys.argv[3:] or [""])):
        command = sys.executable, "-m", "raftmap", "train", "classifier", "-o", work / name, "--overwrite", "--json"
        run = measure(*command, *arguments)
        result = json.loads(run.output)
        phases = [result["first_phase"], result] if "first_phase" in result else [result]
        scores = ", then ".join(f"accuracy {p['accuracy']:.4f}, macro F1 {p['macro_f1']:.3f}" for p in phases)
        print(
            f"{name}: {scores}; calibration error {result['calibration_error']:.3f}; {run.seconds:.0f} s, "
            f"{run.peak_mb:.0f} MB, {result['features_computed']} features computed",
            result.get("validation_losses", ""),
            flush=True,
        )
