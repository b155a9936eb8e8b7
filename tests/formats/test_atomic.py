import os
import stat
from concurrent.futures import ThreadPoolExecutor

import pytest

from obvert.formats.atomic import replacing
from tests.formats.support import saved


def test_an_interrupted_write_leaves_the_old_file_and_nothing_else(tmp_path):
    path = saved(tmp_path / "out.csv", "old")
    with pytest.raises(KeyboardInterrupt), replacing(path) as draft:
        draft.write_text("half")
        raise KeyboardInterrupt
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "old")


def test_a_link_and_private_permissions_survive(tmp_path):
    path = saved(tmp_path / "out.csv", "old")
    path.chmod(0o600)
    (tmp_path / "link.csv").symlink_to(path)
    with replacing(tmp_path / "link.csv") as draft:
        draft.write_text("new")
    assert (path.read_text(), stat.S_IMODE(path.stat().st_mode)) == ("new", 0o600)


def test_a_named_pipe_is_written_to_and_not_replaced(tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    with ThreadPoolExecutor() as pool:
        received = pool.submit(pipe.read_text)
        with replacing(pipe) as draft:
            draft.write_text("rows")
    assert received.result() == "rows"
    assert pipe.is_fifo()


def test_a_missing_folder_fails_before_the_work_and_names_the_output(tmp_path):
    with pytest.raises(FileNotFoundError) as error, replacing(tmp_path / "missing" / "out.csv"):
        pytest.fail("the work began")
    assert error.value.filename == str(tmp_path / "missing" / "out.csv")
