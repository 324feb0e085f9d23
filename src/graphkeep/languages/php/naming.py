"""The folders in which PHP applications keep a copy of their framework or of a library."""

from graphkeep.languages.naming import Naming

# Those of CodeIgniter 3, WordPress and CakePHP 2, which came before Composer.
FRAMEWORKS = r"system/(?:core|database|helpers|language|libraries)|wp-(?:admin|includes)|lib/Cake"

NAMING = Naming(generated_paths=rf"(?:^|/)(?:{FRAMEWORKS}|ThirdParty|3rdparty)/.+\.php$")
