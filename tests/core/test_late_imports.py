import sys

from hexkit.core.late_imports import putting_off


def test_a_module_is_loaded_only_when_its_function_is_called(tmp_path, monkeypatch):
    (tmp_path / "seldom_used.py").write_text("def double(number):\n    return 2 * number\n")
    monkeypatch.syspath_prepend(tmp_path)
    with putting_off("seldom_used"):
        from seldom_used import double
    assert "seldom_used" not in sys.modules
    assert double(number=4) == 8
    assert sys.modules.pop("seldom_used")
