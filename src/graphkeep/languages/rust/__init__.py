"""Rust."""

from functools import cache

from graphkeep.languages.language import Language, Syntax
from graphkeep.languages.rust.crates import CrateResolver

GLOBAL_NAMES = frozenset(
    """
    bool char f32 f64 i8 i16 i32 i64 i128 isize str u8 u16 u32 u64 u128 usize
    AsMut Copy Debug Drop Eq Extend Fn FnMut FnOnce From FromIterator Hash Ord PartialEq PartialOrd Send Sized Sync
    ToOwned ToString TryFrom Unpin align_of drop size_of size_of_val
    assert assert_eq assert_ne cfg column compile_error concat dbg debug_assert debug_assert_eq debug_assert_ne env
    eprint eprintln file format format_args include include_bytes include_str line matches module_path option_env panic
    print println stringify thread_local todo try unimplemented unreachable vec write writeln
    """.split()
)
# A library's type is likely to have these itself, and then a trait of the project's is not what is called.
COMMON_METHODS = frozenset(
    """
    abs as_bytes as_mut as_ptr as_ref as_slice as_str capacity chars clear clone cmp contains count default eq extend
    find first flush fmt from get get_mut hash insert into into_iter is_empty iter iter_mut join keys last len lock map
    max min new next parse pop pow push read remove reserve send split sqrt starts_with take to_owned to_string to_vec
    trim truncate unwrap values with_capacity write write_all
    """.split()
)


@cache
def _syntax() -> Syntax:
    import tree_sitter_rust

    from graphkeep.languages.rust import control, declarations, expressions, macros, modules, types

    return Syntax(
        grammar=lambda _suffix: tree_sitter_rust.language(),
        handlers=types.HANDLERS
        | expressions.HANDLERS
        | control.HANDLERS
        | macros.HANDLERS
        | declarations.HANDLERS
        | modules.HANDLERS,
        finish=modules.finish,
        top_level_start=rb"^(?:#\[.*\n)*(?:pub|fn|async fn|impl|struct|enum|trait|mod|use)\b",
    )


LANGUAGE = Language(
    syntax=_syntax,
    resolver=CrateResolver,
    prelude="prelude.rs",
    sequence_type="Iterator",
    libraries_are_typed=True,
    has_generic_libraries=True,
    global_names=GLOBAL_NAMES,
    build_units=lambda layout: layout.folders_with("Cargo.toml"),
    declares_parts=True,
    root_members=COMMON_METHODS,
)
