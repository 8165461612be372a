def test_a_catalogue_is_begun_checked_and_kept_up(run, tmp_path):
    (source := tmp_path / "game.py").write_text('tr("{name} tacks.", name=name)')
    path = tmp_path / "locale" / "pt_BR.po"
    ran = run("translate pt-br --check", tmp_path)
    assert (ran.code, path.exists()) == (1, False)
    assert "'{name} tacks.' is not translated" in ran.out

    assert run("translate pt-br", tmp_path).code == 0
    path.write_text(path.read_text().replace('tacks."\nmsgstr "', 'tacks."\nmsgstr "{name} vira.'))
    assert run("translate pt_BR --check", tmp_path).code == 0

    source.write_text('tr("{name} gybes.", name=name)')
    assert "no longer used" in run("translate pt_BR --check", tmp_path).out
    run("translate pt_BR", tmp_path)
    assert '#~ msgstr "{name} vira."' in path.read_text()


def test_bad_input_is_named_and_loses_nothing(run, tmp_path):
    assert "no language 'klingon'" in run("translate klingon", tmp_path).err
    (tmp_path / "locale").mkdir()
    (path := tmp_path / "locale" / "fr.po").write_text(broken := 'msgid "a"\nmsgstrr "b"\n')
    ran = run("translate fr", tmp_path)
    assert (ran.code, path.read_text()) == (2, broken)
    assert "fr.po" in ran.err
