"""InceptionV3 (Szegedy et al. 2016), in 11 mixed blocks."""

from functools import partial

from raftmap.networks.backbones.pyramid import Pyramid
from raftmap.networks.layers import Size, Tensor, convolve, layers, max_pool, normalise, relu

_EPSILON = 1e-3
_ACROSS, _DOWN = (1, 7), (7, 1)


def inception_v3(x: Tensor, pyramid: Pyramid) -> None:
    """timm's `inception_v3`, without the auxiliary classifier."""
    x = _unit(x, 32, "Conv2d_1a_3x3", 3, *pyramid.descend(), pad=pyramid.aligned)
    x = _unit(x, 32, "Conv2d_2a_3x3", 3, pad=pyramid.aligned)
    x = pyramid.keep(_unit(x, 64, "Conv2d_2b_3x3", 3))
    x = _unit(max_pool(x, "Pool1", pyramid.descend()[0], pyramid.aligned), 80, "Conv2d_3b_1x1")
    x = pyramid.keep(_unit(x, 192, "Conv2d_4a_3x3", 3, pad=pyramid.aligned))
    x = max_pool(x, "Pool2", pyramid.descend()[0], pyramid.aligned)
    plan = [
        *((name, partial(_five, pooled=width)) for name, width in (("5b", 32), ("5c", 64), ("5d", 64))),
        ("6a", _first_reduction),
        *((name, partial(_seven, width=w)) for name, w in (("6b", 128), ("6c", 160), ("6d", 160), ("6e", 192))),
        ("7a", _second_reduction),
        ("7b", _forked),
        ("7c", _forked),
    ]
    for name, block in plan[: pyramid.blocks]:
        branches = block(x, f"Mixed_{name}.branch", pyramid)  # type: ignore[operator]
        x = pyramid.keep(layers.Concatenate(name=f"Mixed_{name}")(branches))


def _unit(
    x: Tensor, filters: int, name: str, size: Size = 1, stride: int = 1, rate: int = 1, pad: bool = True
) -> Tensor:
    return relu(normalise(convolve(x, filters, f"{name}.conv", size, stride, rate, pad), f"{name}.bn", _EPSILON))


def _chain(x: Tensor, name: str, rate: int, *units: tuple[int, Size]) -> Tensor:
    for number, (filters, size) in enumerate(units, 1):
        x = _unit(x, filters, f"{name}_{number}", size, rate=rate)
    return x


def _pooled(x: Tensor, filters: int, name: str) -> Tensor:
    # The original pools first. The two steps are linear, and this order pools far fewer channels.
    x = layers.ZeroPadding2D(1, name=f"{name}_pool.pad")(convolve(x, filters, f"{name}_pool.conv"))
    x = layers.AveragePooling2D(3, 1, name=f"{name}_pool.average")(x)
    return relu(normalise(x, f"{name}_pool.bn", _EPSILON))


def _five(x: Tensor, name: str, pyramid: Pyramid, pooled: int) -> list[Tensor]:
    return [
        _unit(x, 64, f"{name}1x1"),
        _chain(x, f"{name}5x5", pyramid.rate, (48, 1), (64, 5)),
        _chain(x, f"{name}3x3dbl", pyramid.rate, (64, 1), (96, 3), (96, 3)),
        _pooled(x, pooled, name),
    ]


def _first_reduction(x: Tensor, name: str, pyramid: Pyramid) -> list[Tensor]:
    stride, rate = pyramid.descend()
    deep = _chain(x, f"{name}3x3dbl", rate, (64, 1), (96, 3))
    return [
        _unit(x, 384, f"{name}3x3", 3, stride, rate, pyramid.aligned),
        _unit(deep, 96, f"{name}3x3dbl_3", 3, stride, rate, pyramid.aligned),
        max_pool(x, f"{name}_pool", stride, pyramid.aligned),
    ]


def _seven(x: Tensor, name: str, pyramid: Pyramid, width: int) -> list[Tensor]:
    double = (width, 1), (width, _DOWN), (width, _ACROSS), (width, _DOWN), (192, _ACROSS)
    return [
        _unit(x, 192, f"{name}1x1"),
        _chain(x, f"{name}7x7", pyramid.rate, (width, 1), (width, _ACROSS), (192, _DOWN)),
        _chain(x, f"{name}7x7dbl", pyramid.rate, *double),
        _pooled(x, 192, name),
    ]


def _second_reduction(x: Tensor, name: str, pyramid: Pyramid) -> list[Tensor]:
    stride, rate = pyramid.descend()
    deep = _chain(x, f"{name}7x7x3", rate, (192, 1), (192, _ACROSS), (192, _DOWN))
    return [
        _unit(_unit(x, 192, f"{name}3x3_1"), 320, f"{name}3x3_2", 3, stride, rate, pyramid.aligned),
        _unit(deep, 192, f"{name}7x7x3_4", 3, stride, rate, pyramid.aligned),
        max_pool(x, f"{name}_pool", stride, pyramid.aligned),
    ]


def _forked(x: Tensor, name: str, pyramid: Pyramid) -> list[Tensor]:
    stems = {
        "3x3_2": _unit(x, 384, f"{name}3x3_1"),
        "3x3dbl_3": _chain(x, f"{name}3x3dbl", pyramid.rate, (448, 1), (384, 3)),
    }
    forks = [
        _unit(stem, 384, f"{name}{fork}{side}", size, rate=pyramid.rate)
        for fork, stem in stems.items()
        for side, size in (("a", (1, 3)), ("b", (3, 1)))
    ]
    return [_unit(x, 320, f"{name}1x1"), *forks, _pooled(x, 192, name)]
