"""The scores solved so far, kept beside the output so that a stopped solve can go on."""

import struct
from pathlib import Path

import numpy as np

import truc
from truc._files import replace_file
from truc.solver._arrays import Array

_VALUE = struct.Struct("<d")


class Checkpoints:
    """A folder with the settings, and a file a score: its value, then its levels."""

    def __init__(self, output: Path, settings: str) -> None:
        self._folder = output.with_name(output.name + ".parts")
        self._folder.mkdir(exist_ok=True)
        self._settings = self._folder / "settings.json"
        if not self._settings.exists():
            replace_file(self._settings, settings.encode())
        elif self._settings.read_bytes() != settings.encode():
            raise truc.TrucError(
                f"{self._folder} holds an unfinished solve with other rules or another tolerance "
                f"(see its {self._settings.name}): finish it, delete it, or name another file"
            )

    def has(self, *scores: truc.Score) -> bool:
        return all(self._path(score).exists() for score in scores)

    def keep(self, score: truc.Score, value: float, levels: Array) -> None:
        replace_file(self._path(score), _VALUE.pack(value) + levels.astype("<u2").tobytes())

    def value(self, score: truc.Score) -> float:
        return float(_VALUE.unpack_from(self._path(score).read_bytes())[0])

    def levels(self, score: truc.Score) -> Array:
        return np.frombuffer(self._path(score).read_bytes(), "<u2", offset=_VALUE.size)

    def remove(self) -> None:
        for path in (*self._folder.glob("*.score"), self._settings):
            path.unlink()
        if not any(self._folder.iterdir()):
            self._folder.rmdir()

    def _path(self, score: truc.Score) -> Path:
        return self._folder / ("-".join(map(str, score.longs + score.smalls)) + ".score")
