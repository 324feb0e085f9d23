"""Ruby, with the parts of Rails and RSpec that declare names."""

from functools import cache

from graphkeep.languages.language import Language, Syntax
from graphkeep.languages.ruby.modules import RubyResolver

OBJECT_METHODS = frozenset(
    """
    ancestors class_eval clone const_defined? const_get const_set dup eql? equal? freeze frozen? hash inspect
    instance_eval instance_exec instance_of? instance_variable_defined? instance_variable_get instance_variable_set
    is_a? kind_of? method name nil? object_id public_send respond_to? send singleton_class tap then to_s
    """.split()
)
KERNEL_METHODS = frozenset(
    """
    __dir__ __method__ abort alias_method at_exit attr_accessor attr_reader attr_writer autoload binding block_given?
    caller catch define_method enum_for eval exit extend fail format include lambda load loop module_function p pp
    prepend print printf private private_class_method private_constant proc protected public puts raise rand require
    require_relative sleep sprintf system throw to_enum warn
    """.split()
)


class _Foreign:
    """Any constant that the project does not declare is a library's. A method may still be a mixin's host's."""

    def __contains__(self, name: object) -> bool:
        return str(name)[:1].isupper() or name in KERNEL_METHODS or name in OBJECT_METHODS


@cache
def _syntax() -> Syntax:
    import tree_sitter_ruby

    from graphkeep.languages.ruby import calls, constants, definitions, erb, expressions, statements

    return Syntax(
        grammar=lambda _suffix: tree_sitter_ruby.language(),
        handlers=constants.HANDLERS
        | expressions.HANDLERS
        | statements.HANDLERS
        | definitions.HANDLERS
        | calls.HANDLERS,
        finish=definitions.finish,
        top_level_start=rb"^(?:class|module|def) ",
        containers={"erb": erb.unpack},
    )


LANGUAGE = Language(
    syntax=_syntax,
    resolver=RubyResolver,
    prelude="prelude.rb",
    sequence_type="Array",
    global_names=_Foreign(),
    root_members=OBJECT_METHODS,
    imports_by_use=True,
    loads_on_use=True,
    classes_are_objects=True,
)
