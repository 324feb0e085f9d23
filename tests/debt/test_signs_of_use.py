"""Which files keep code alive by naming it."""

import pytest

import graphkeep

pytestmark = pytest.mark.slow

READ = """
    shop/templates/mail/welcome.txt shop/templates/translations/list.html web/page.gohtml app/views/a/show.html.haml
    app/views/a/show.html.slim app/views/a/show.json.jbuilder app/views/a/feed.atom.builder app/views/a/show.rabl
    WEB-INF/a.jsp mail/a.ftl mail/a.vm a.mustache a.handlebars a.latte a.xhtml a.html.heex Main.xaml Main.axaml
    application.properties META-INF/spring.factories src/META-INF/services/org.shop.Plugin build.gradle proguard.pro
    Web.config schema.graphql api.proto phpstan.neon features/pay.feature Gemfile Rakefile .env.example example.env
    main.fxml phpunit.xml.dist config.yml.sample exe/shop
""".split()
UNREAD = """
    .env .env.production secrets.properties key.properties nuget.config config/credentials.yml notes.txt
    messages_de.properties locales/de.yml fixtures/page.haml
""".split()


def dead_functions(repo, texts):
    """Each text names one function, which is returned as the text's path if it is reported."""
    names = {f"named_by_{chr(97 + n // 26)}{chr(97 + n % 26)}": path for n, path in enumerate(texts)}
    repo.write({"main.py": "import hooks\nprint(hooks.used())"})
    repo.write({"hooks.py": "".join(f"def {name}(): ...\n" for name in ("used", *names))})
    repo.write({path: texts[path](f"handler = {name}\n") for name, path in names.items()})
    findings = graphkeep.open(repo.root).check().findings
    return {names[finding.subject.partition("::")[2]] for finding in findings if finding.rule == "unused-export"}


def test_each_kind_of_text_that_names_code_is_read_and_no_secret_or_data(in_process):
    assert dead_functions(in_process, dict.fromkeys([*READ, *UNREAD], str)) == set(UNREAD)


def test_a_wide_or_a_large_text_is_read_unless_it_is_data(in_process):
    texts = {
        "Main.xaml": lambda line: line.encode("utf-16"),
        "openapi.yaml": lambda line: "openapi: 3.1.0\n" + "  /orders/list: {}\n" * 17_000 + line,
        "rows.json": lambda line: "[1, 2, 3, 4, 5, 6],\n" * 17_000 + line,
    }
    assert dead_functions(in_process, texts) == {"rows.json"}
