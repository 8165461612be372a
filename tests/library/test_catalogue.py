import pickle

import pytest

import pacenote


def test_a_course_is_found_by_file_by_name_or_by_game(tmp_path):
    course = pacenote.courses("rallyman")["first-gear"]
    pacenote.save_course(course, tmp_path / "mine")
    assert pacenote.load_course(tmp_path / "mine") == pacenote.load_course("First Gear") == course
    assert pacenote.load_course("rallyman") in pacenote.courses().values()


def test_a_course_draws_itself_in_a_notebook():
    course = pacenote.load_course("first-gear")
    assert course._repr_svg_() == course.draw()
    assert "<svg" in course.draw()


def test_a_random_course_follows_its_seed():
    assert pacenote.random_course(1) == pacenote.random_course(1) != pacenote.random_course(2)


def test_courses_and_errors_cross_between_processes():
    course = pacenote.load_course("rallyman")
    assert pickle.loads(pickle.dumps(course)) == course
    with pytest.raises(pacenote.BadInput) as refused:
        pacenote.load_course("nul\0.toml")
    assert str(pickle.loads(pickle.dumps(refused.value))) == str(refused.value)
