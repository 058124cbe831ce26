"""Saving as `Work`: lazily, off the caller's thread, and all or nothing."""

import gc
import io
import os
import tracemalloc

import pytest
from product import FORMATS, Export, InvalidInput, Options, finish

from designer.export.output import save
from designer.export.writers.backlog import Backlog

MANY_IN_A_FILE = [key for key, format in FORMATS.items() if format.is_text and key not in ("weapon", "template")]


def export_of(key, weapon, count):
    return Export(FORMATS[key], Options(), [weapon.design.name] * count, [weapon] * count)


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.mark.parametrize("as_folder", [False, True])
def test_cancelling_at_any_step_but_the_last_changes_nothing(carbine, tmp_path, as_folder):
    path = tmp_path / "out"
    if not as_folder:
        path.write_text("old")
    before, steps = contents(tmp_path), 0
    while contents(tmp_path) == before:
        steps += 1
        work = save(export_of("text", carbine, 3), path, as_folder=as_folder)
        for _, step in zip(range(steps), work, strict=False):
            if callable(step):
                step()
        finished = work.gi_frame is None or (not as_folder and path.read_bytes() != b"old")
        work.close()
    assert finished
    assert steps > 5


@pytest.mark.parametrize("as_folder", [False, True])
def test_a_failure_part_way_leaves_nothing(carbine, tmp_path, as_folder):
    def weapons():
        yield from [carbine] * 60
        raise InvalidInput.because("gone")

    with pytest.raises(InvalidInput, match="gone"):
        finish(save(Export(FORMATS["html"], Options(), ["a"] * 61, weapons()), tmp_path / "out", as_folder=as_folder))
    assert contents(tmp_path) == {}


@pytest.mark.parametrize("as_folder", [False, True])
@pytest.mark.parametrize("key", MANY_IN_A_FILE)
def test_progress_rises_and_only_blocking_steps_touch_the_destination(carbine, tmp_path, monkeypatch, key, as_folder):
    touched, progress = [], []

    def watch(module, name):
        real = getattr(module, name)
        monkeypatch.setattr(module, name, lambda *args, **more: (touched.append(str(args[0])), real(*args, **more))[1])

    for module, name in ((io, "open"), (os, "stat"), (os, "mkdir"), (os, "replace"), (os, "listdir")):
        watch(module, name)
    for step in save(export_of(key, carbine, 4), tmp_path / "out", as_folder=as_folder):
        assert not [path for path in touched if path.startswith(str(tmp_path))]
        if callable(step):
            step()
            touched.clear()
        else:
            progress.append(step)
    assert progress == sorted(progress)
    assert {0.25, 0.5, 0.75} <= set(progress)


@pytest.mark.parametrize("key", ["html", "csv"])
def test_memory_grows_far_more_slowly_than_the_file(carbine, tmp_path, key):
    weapon = carbine._replace(design=carbine.design._replace(description="Long words. " * 2000))

    def peak(count):
        gc.collect()
        tracemalloc.start()
        finish(save(export_of(key, weapon, count), tmp_path / "out"))
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    peak(1)
    growth = peak(100) - peak(50)
    assert growth < 50 * 24_000 / 5


def test_a_backlog_gives_back_what_it_was_given():
    backlog, items = Backlog(), [{"name": f"銃\ud83d {number}"} for number in range(175)]
    for item in items:
        backlog.append(item)
    assert list(backlog) == items


def test_a_note_is_named_so_that_obsidian_can_link_to_it(carbine, tmp_path):
    weapon = carbine._replace(design=carbine.design._replace(name="Revolver #2 [old] ^|"))
    (note,) = finish(save(export_of("markdown", weapon, 1), tmp_path))
    assert note.name == "Revolver 2 (old) _.md"


def test_nothing_in_a_folder_is_replaced(carbine, tmp_path):
    (tmp_path / "carbine.txt").write_text("mine")
    written = finish(save(export_of("text", carbine, 2), tmp_path))
    assert [path.name for path in written] == ["Carbine 2.txt", "Carbine 3.txt"]
    assert (tmp_path / "carbine.txt").read_text() == "mine"
