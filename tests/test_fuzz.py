from fuzz import fuzz


def test_damaged_files_are_refused_or_work(tmp_path, fonts):
    assert 200 < fuzz(400, 0, tmp_path) < 400
