"""The members of the standard classes, and of Django's mixins, that projects often list before a mixin of their own."""

import builtins
from collections import Counter, OrderedDict, deque

_ENUM = "name value"
_ACCESS = """dispatch handle_no_permission login_url get_login_url raise_exception permission_denied_message
    get_permission_denied_message redirect_field_name get_redirect_field_name"""
_LISTED = {
    "threading.Thread": "start run join is_alive name ident daemon",
    "unittest.TestCase": """setUp tearDown setUpClass tearDownClass run debug id shortDescription skipTest subTest fail
        addCleanup addClassCleanup doCleanups enterContext countTestCases defaultTestResult assertEqual assertNotEqual
        assertTrue assertFalse assertIs assertIsNot assertIsNone assertIsNotNone assertIn assertNotIn assertIsInstance
        assertNotIsInstance assertRaises assertRaisesRegex assertWarns assertWarnsRegex assertLogs assertNoLogs
        assertAlmostEqual assertNotAlmostEqual assertGreater assertGreaterEqual assertLess assertLessEqual assertRegex
        assertNotRegex assertCountEqual assertMultiLineEqual assertSequenceEqual assertListEqual assertTupleEqual
        assertSetEqual assertDictEqual""",
    **dict.fromkeys(("enum.Enum", "enum.IntEnum", "enum.StrEnum", "enum.Flag", "enum.IntFlag"), _ENUM),
    "mixins.AccessMixin": _ACCESS,
    "mixins.LoginRequiredMixin": _ACCESS,
    "mixins.UserPassesTestMixin": f"{_ACCESS} test_func get_test_func",
    "mixins.PermissionRequiredMixin": f"{_ACCESS} permission_required get_permission_required has_permission",
}
# The prelude's two containers stand for all of these.
_CONTAINERS: dict[str, tuple[type, ...]] = {"list": (list, set, tuple, deque), "dict": (OrderedDict, Counter)}


def library_has(library: str, member: str) -> bool | None:
    if library in _LISTED:
        return member in _LISTED[library].split() or member == "__init__"
    if not isinstance(built_in := getattr(builtins, library, None), type):
        return None
    if any(member in vars(base) for base in built_in.__mro__[:-1]):
        return True
    return None if any(member in vars(kind) for kind in _CONTAINERS.get(library, ())) else False
