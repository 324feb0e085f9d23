"""The readers of what Laravel, Symfony and Rails call: events, jobs, commands and callbacks."""

from graphkeep.frameworks import PHP, RUBY, Entry

_MODEL_EVENT = r"::(?:sav|creat|updat|delet|forceDelet|restor)(?:ing|ed)\("
_SENDS = (r"dispatch\w*\(", r"event\(", r"broadcast\(", "Bus::", r"Queue::push", r"chedule(?:::|->)job")
_LISTENS = (r"listen(?:\(| =)", "getSubscribedEvents", r"function subscribe\(", "AsEventListener", "AsMessageHandler")
_RUNS_COMMAND = (r"artisan\(", "Artisan::", r"chedule(?:::|->)command", r"pplication(?:\(\))?->find\(")
_ASKS_GATE = (r"authorize\((?:['\"]|[\w\\]+::)", r"can(?:not|t)?\((?:['\"]|[\w\\]+::)", "Gate::")
_RAILS_CALLBACKS = (
    r"before_(?:action|validation|save|create|update|destroy)\b",
    r"after_(?:action|validation|save|create|update|destroy|commit|touch)",
    r"around_(?:action|save|create|update|destroy)\b",
    r"validate[ (]:",
)

ROWS = (
    Entry("wiring.php_bases", PHP, has_hooks=True),
    Entry("wiring.eloquent", PHP, (_MODEL_EVENT, r"::observe\(", "ObservedBy")),
    Entry("wiring.php_messages", PHP, _SENDS, reads_tests=True),
    Entry("wiring.php_messages", PHP, _LISTENS, "/Listeners/"),
    Entry("wiring.php_commands", PHP, _RUNS_COMMAND, reads_tests=True),
    Entry("wiring.php_commands", PHP, (r"Console\\(?:Command|Attribute)", r"signature = ")),
    Entry("wiring.laravel_policies", PHP, _ASKS_GATE, reads_tests=True),
    Entry("wiring.laravel_policies", PHP, ("policies = ", "UsePolicy"), "/Policies/"),
    Entry("wiring.rails_bases", RUBY, has_hooks=True),
    Entry("wiring.rails", RUBY, (r"perform_(?:later|now|async|in|at|bulk|inline)\b",), reads_tests=True),
    Entry("wiring.rails", RUBY, _RAILS_CALLBACKS, r"_controller\.rb$"),
)
