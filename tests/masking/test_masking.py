"""What the masking takes out of a text, and what it must leave."""

import random
import string

import pytest

from graphkeep.languages.extract import extract
from graphkeep.masking import MASK, is_secret_file, masked, masked_text

KEY = "q7Zp2Lx9Vb4Nc8Rt1Kw6Hy3M"
HEX = "9f86d081884c7d659a2feaa0c55ad015"

# The secret of each has `hunter` in it.
SECRETS = [
    ("a.py", 'DB_PASSWORD = "hunter2"'),
    ("a.ts", "const apiKey: string = 'hunter2';"),
    ("a.py", '{"client_secret": "hunter2 and more"}'),
    ("a.py", 'os.environ.get("DB_PASSWORD", "hunter2")'),
    ("a.py", 'settings["token"] = b"hunter2"'),
    ("a.py", 'requests.get(url, auth=("me", "hunter2"))'),
    ("a.go", 'dbPass := "hunter2"'),
    ("a.py", 'SECRET_KEY = (\n    "one"\n    "hunter2"\n)'),
    ("a.py", 'SIGNING_KEY = """\nhunter2\n"""'),
    ("a.rb", "secret = <<~TEXT\n  hunter2\nTEXT"),
    ("a.py", 'URL = "postgres://me:hunter2@db/shop"'),
    ("a.go", 'sql.Open("mysql", "me:hunter2@tcp(db)/shop")'),
    ("a.py", 'cfg = "Server=db;Password=hunter2"'),
    ("a.py", "# the password is hunter2"),
    ("a.py", "# the old password was: hunter2"),
    ("a.py", 'x = """-----BEGIN RSA PRIVATE KEY-----\nhunter2\n-----END RSA PRIVATE KEY-----"""'),
    ("a.sh", "export DB_PASSWORD=hunter2"),
    ("a.sh", "mysql -phunter2 shop"),
    ("a.sh", ': "${TOKEN:-hunter2}"'),
    ("a.py", 'if password == "hunter2":'),
    ("a.py", 'password = """hunter2"""'),
    ("a.py", "password = 'it''s hunter2'"),
    ("a.c", 'wchar_t* password = L"hunter2";'),
    ("a.rb", "password = %q(hunter2)"),
    ("a.lua", "password = [[hunter2]]"),
    ("a.c", "#define DB_PASS hunter2"),
    ("a.py", 'password = "HUNTER_TWO"'),
    ("a.py", 'dbpass = "hunter2"'),
    ("a.ts", 'jwt.sign(payload, "hunter2")'),
    ("a.java", 'DriverManager.getConnection(url, "root", "hunter2");'),
    ("a.py", 'ENV = """\nHOST=db\nDB_PASSWORD=hunter2\n"""'),
    ("a.ts", "config = `\n  password: hunter2\n`"),
    ("a.py", 'x = """\nServer=db;Password=hunter2;\n"""'),
    ("a.ts", 'const password = process.env.DB\n  || "hunter2";'),
    ("a.py", 'password = getenv("DB",\n    "hunter2")'),
    ("a.ts", 'const credentials = {\n  // the owner\n\n  admin: "hunter2",\n}'),
    ("a.py", 'def api_token():\n    return "hunter2"'),
    ("a.ts", '{\n  name: "DB_PASSWORD",\n  value: "hunter2",\n}'),
    ("a.py", 'run([\n  "--password",\n  "hunter2",\n])'),
    ("a.py", 'URL = "postgres://me@corp:a/hunter2@db/shop"'),
    ("a.py", 'URL = "https://hunter2@git.example/shop"'),
    ("a.py", 'URL = "jdbc:oracle:thin:me/hunter2@db"'),
    ("a.py", 'URL = "https://maps.example/?key=hunter2"'),
    ("a.py", 'URL = "https://blob.example/a?v=1&sig=hunter2"'),
    ("a.js", f"fetch('https://chat.example/bot123456789:AAhunter{KEY}/sendMessage')"),
    ("a.py", 'send("Basic hunter2==")'),
    ("a.py", 'run("curl -u me:hunter2 localhost")'),
    ("a.py", "run(\"CREATE USER me IDENTIFIED BY 'hunter2'\")"),
    ("a.sh", "cat >app.yml <<END\npassword: hunter2\nEND"),
    ("a.sh", "sshpass -p 'hunter2' ssh db"),
    ("a.sh", "echo hunter2 | docker login --password-stdin"),
    ("a.sh", "aws configure set aws_secret_access_key hunter2"),
    ("a.py", 'def charge(amount, api_key="hunter-two"): ...'),
    ("a.py", 'DATABASES = {"default": {"HOST": "db", "PASSWORD": "hunter"}}'),
    ("a.py", 'password = "hunter2' + "x" * 5000 + '"'),
    ("a.py", f'rows = [{"1, " * 5000}]; password = "hunter"'),
    ("a.py", "SECRET_KEY = 'django-insecure-$a{b}(hunter#%^&*'"),
    ("a.py", 'SECRET_KEY = env("SECRET_KEY", default="hunter")'),
    ("a.py", 'admin = os.getenv("ADMIN_PASSWORD") or "hunter"'),
    ("a.py", 'password: SecretStr = SecretStr("hunter")'),
    ("a.py", 'password = "hunter" if debug else read()'),
    ("a.py", 'server.login("me@example.org", "hunter")'),
    ("a.py", 'url = f"postgres://{user}:hunter@{host}/shop"'),
    ("a.py", 'SLACK_TOKEN = "hunter-two"'),
    ("a.py", 'headers = {"Authorization": "Bearer hunter2abc"}'),
    ("a.py", 'parser.add_argument("--password", default="hunter")'),
    ("a.py", '# PASSWORD = "hunter"'),
    ("a.py", 'TOKEN = "hunter-two"'),
    ("a.py", 'STRIPE_KEY = "hunter"'),
    ("a.py", 'PASSWORD = "Hunter 2024!"'),
    ("a.py", 'app.secret_key = "Hunter of words"'),
    ("a.py", 'password: Annotated[str, Field(min_length=3)] = "hunter"'),
    ("a.py", 'login = {"password":\n    "hunter"}'),
    ("a.tsx", 'const form = <Login password={"hunter"} />;'),
    ("a.kt", 'val login = mapOf("password" to "hunter")'),
    ("a.cpp", 'std::string password{"hunter"};'),
    ("a.ex", '@api_key "hunter"'),
    ("a.sh", "PASSWORD=a\\!hunter"),
    ("app.yml", "db: {user: me, password: hunter.two}"),
    ("secrets.py", 'HOOK = "https://example.org/hunter"'),
    ("a.js", "app.use(session({ secret: 'hunter cat' }))"),
    ("a.js", "const apiKey =\n  'hunter';"),
    ("a.js", "const password = isTest ? 'hunter' : 'hunters';"),
    ("a.js", r'send("{\"password\": \"hunter\"}")'),
    ("a.go", 'var jwtSecret = []byte("hunter")'),
    ("a.go", 'const dbPassword string = "hunter"'),
    ("a.go", 'cfg := Config{User: "me", Password: `hunter`}'),
    ("a.go", 'req.SetBasicAuth("me", "hunter")'),
    ("a.rs", 'const API_KEY: &\'static str = "hunter";'),
    ("a.rs", 'let password = env::var("PW").unwrap_or("hunter".into());'),
    ("a.java", 'source.setPassword("hunter");'),
    ("a.java", 'properties.put("mail.smtp.password", "hunter");'),
    ("a.java", '@Value("${db.password:hunter}")'),
    ("a.kt", 'private const val CLIENT_SECRET = "hunter"'),
    ("a.cs", 'public string Password { get; set; } = @"hunter";'),
    ("a.cs", 'Open("Server=db;User Id=me;Password=hunter;Encrypt=true");'),
    ("a.php", "<?php define('DB_PASSWORD', 'hunter');"),
    ("a.php", "<?php return ['password' => env('DB_PASSWORD', 'hunter')];"),
    ("a.php", "<?php $db = new PDO($dsn, 'me', 'hunter');"),
    ("a.rb", "secret = ENV.fetch('SECRET', 'hunter')"),
    ("a.exs", 'config :shop, Repo, password: "hunter"'),
    ("a.swift", 'static let apiKey = "hunter"'),
    ("a.m", 'NSString *password = @"hunter";'),
    ("a.c", 'char password[] = "hunter";'),
    ("a.c", '#define WIFI_PASSWORD "hunter"'),
    ("a.sh", "npm config set _authToken hunter-two"),
    ("a.sh", "PASSWORD=" + "a1" * 500 + "hunter"),
    ("a.sh", "PGPASSWORD=hunter psql shop"),
    ("a.sh", "helm install --password hunter shop"),
    ("a.sh", 'curl -H "X-Api-Key: hunter2" \\\n  -u me:hunter localhost'),
    ("bin/deploy", "#!/bin/sh\nexport API_TOKEN=hunter"),
    ("bin/deploy", "#!/usr/bin/env python\npassword = 'hunter'"),
    ("build.gradle", 'storePassword "hunter"'),
    ("Dockerfile", "ENV DB_PASSWORD hunter"),
    ("Makefile", "DB_PASSWORD ?= hunter"),
    ("compose.override.yml", "environment:\n  - POSTGRES_PASSWORD=hunter"),
    ("app.yml", "db:\n  password: my hunter # ours\n  host: db"),
    ("app.yml", "private_key: |\n  hunter\n  hunter\nhost: db"),
    ("pod.yml", "env:\n  - name: DB_PASSWORD\n    value: hunter"),
    ("db.yml", "apiVersion: v1\nkind: Secret\ndata:\n  url: hunter"),
    (".github/workflows/ci.yml", "- run: docker login -u me -p hunter"),
    ("appsettings.json", '{"Smtp": {"Password": "hunter"}}'),
    ("app.toml", 'client_secret = "hunter"'),
    ("app.ini.j2", "[db]\npassword = hunter"),
    ("app.properties", "spring.datasource.password=hunter"),
    ("redis.conf", "requirepass hunter"),
    ("settings.xml", "<server><password>hunter</password></server>"),
    ("web.config", '<add key="SmtpPassword" value="hunter" />'),
    ("Info.plist", "<key>ApiKey</key>\n<string>hunter</string>"),
    ("main.tf", 'master_password = "hunter"'),
    ("init.sql", "CREATE ROLE me WITH PASSWORD 'hunter';"),
    ("README.md", "Log in with password: hunter2"),
    (".env", "ANYTHING=hunter\n# OLD='hunter'\nexport MORE=\"a\nhunter\""),
    (".flaskenv", "DATABASE=hunter"),
    (".netrc", "machine example.org login me password hunter"),
    (".npmrc", "//registry.example/:_authToken=hunter"),
    (".pgpass", "db:5432:shop:me:hunter"),
    ("prod.tfvars", 'db = ["hunter", "hunter"]'),
    ("credentials.json", '{"anything": ["hunter"]}'),
    ("config/secrets.yaml", "mail:\n  - hunter\nstripe: hunter"),
    ("id_rsa", "-----BEGIN OPENSSH PRIVATE KEY-----\nhunter=\n-----END OPENSSH PRIVATE KEY-----"),
    ("secrets.py", 'STRIPE = "hunter"\nMAIL = {\n    "me": "hunter",\n}\n\ndef get(): ...'),
    ("config/credentials.js", "module.exports = { twitter: 'hunter' };"),
]

INTACT = {
    "a.py": '''
        def check_password(self, raw_password, secret: "SecretStr" = None):
            """Whether the password fits the hash.

            password: the text that the user typed
            """
            token = next(tokens)
            self.token = await fetch(kind=kind, password=password1)
            key = os.environ["SECRET_KEY"]
            secret = os.environ.get("S3_SECRET_KEY", "")
            password = request.form.get("password")
            password = getpass("Password: ")
            errors["password"] = "The password is too short."
            headers = {"Authorization": f"Bearer {token}", "X-Api-Key": key}
            url = "https://db/?password=" + password + "&user=me"
            url = f"postgres://{user}:{password}@{host}/shop"
            cursor.execute("UPDATE users SET password = %s, token = :token WHERE id = 1")
            fields = ["password", "email", "password1", "password2"]
            if token == "(" or token.type == "name":
                return {"password": raw_password, "token_type": "bearer"}
        API_KEY_HEADER = "X-Api-Key"
        ACCESS_TOKEN = "access_token"
        EOF_TOKEN = "end"
        PASSWORD_HASHERS = ["django.contrib.auth.hashers.PBKDF2SHA1PasswordHasher"]
        PRIVATE_KEY = "/etc/ssl/shop.pem"
        def test_password_is_reset_after_3_tries(): ...
        class Base64EncodedUtf8StringReader(AbstractSingletonProxyFactoryBean): ...
        body = text.replace("-----BEGIN PRIVATE KEY-----", "").replace("-----END PRIVATE KEY-----", "")
        commit = "da39a3ee5e6b4b0d3255bfef95601890afd80709"
        order = "123e4567-e89b-12d3-a456-426614174000"
        DIGITS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
    ''',
    "a.ts": """
        interface Login { password: string; token?: Token; type: "password" }
        const type = hidden ? "password" : "text";
        const labels = { password: "auth.login.password", forgotPassword: "forgot", secret: t("secret") };
        fetch(url, { credentials: "same-origin", headers: { Authorization: `Bearer ${token}` } });
        function savePassword() { socket.emit("save", "wayToGetTeamsURL"); }
        createHmac("sha256", Buffer.from(secretKey, "utf8"));
        it("rejects a wrong password", () => {});
    """,
    "a.vue": '<Field :password="form.secret" type="password" />',
    "a.php": """
        <?php return ['password' => ['required', 'confirmed'],
            'secret' => "$secret", 'pass' => 'required|min:8'];
    """,
    "a.go": 'type User struct { Password string `json:"password"` }\nconst passwordKey = "user.password"',
    "a.rb": """
        match "/reset/password" => "login#reset"
        secret = "#{prefix}-#{rest}"
        password = "#{Base64.encode64("a")}"
    """,
    "a.rs": "enum Event { CipherCopiedPassword = 1111 }",
    "a.sh": """
        PASSWORD="$1"
        TOKEN=$(cat token)
        SECRET="$(base64 "$file")"
        : "${SECRET:?is needed}"
        mysql -p"$PASSWORD"
        echo "Password: " "$x"
        mkdir -p out
    """,
    "ci.yml": """
        token: ${{ secrets.TOKEN }}
        password: ${DB_PASSWORD}
        id-token: write
        secretName: shop
        secret: !vault db
    """,
    "package.json": """
        {"dependencies": {"js-tokens": "^4.0.0", "secret": "workspace:*"},
         "exports": {"./secret": "./s.js"}}
    """,
    "lang/de/auth.php": "<?php return ['password' => 'Passwort'];",
    "lib/credentials.ts": """
        import x from "./x";
        const PROFILE = "default";
        export function load() { return read("profile"); }
    """,
    "secrets/urls.py": 'from . import views\n__all__ = ["urls"]\nurls = [path("list", views.all, name="list")]',
    "secrets/kinds.go": 'package secrets\nconst Vault = "vault"',
    "secrets/store.go": 'package secrets\nconst kind = "vault"\nfunc Open() { fail("no such store") }',
}


@pytest.mark.parametrize(("path", "text"), SECRETS, ids=lambda value: value[:40])
def test_a_secret_is_masked_line_for_line_and_once(path, text):
    shown = masked_text(path, text)
    assert "hunter" not in shown.lower()
    assert MASK in shown
    assert shown.count("\n") == text.count("\n")
    assert masked_text(path, shown) == shown


@pytest.mark.parametrize("path", INTACT)
def test_code_about_secrets_arrives_whole(path):
    assert masked_text(path, INTACT[path]) == INTACT[path]


@pytest.mark.parametrize(
    ("path", "text", "expected"),
    [
        ("a.py", 'connect(host="db", password="hunter", port=1)', 'connect(host="db", password="#", port=1)'),
        ("a.py", 'u = f"db://{user()}:hunter@{host()}/a"', 'u = f"db://{user()}:#@{host()}/a"'),
        ("a.js", "const password = `hunter2${suffix()}`;", "const password = `#${suffix()}`;"),
        ("a.sh", 'PASSWORD="$prefix-hunter2$(day)" run', 'PASSWORD="$prefix-#$(day)" run'),
        ("a.php", '<?php $password = "{$a->b()}hunter2";', '<?php $password = "{$a->b()}#";'),
        ("a.py", f'Client("{HEX}", "eu")', 'Client("#", "eu")'),
        ("a.py", f'send("a\\x3d{KEY}")', 'send("a\\x3d#")'),
        (
            "a.py",
            f'k = ("-----BEGIN PRIVATE KEY-----\\n"\n"{KEY}\\n"\n"ab==\\n-----END")',
            'k = ("-----BEGIN PRIVATE KEY-----\\n"\n"#\\n"\n"#\\n-----END")',
        ),
        (".env", "# Mail\nPORT=25\nDEBUG=true\nHOST='mail'", "# Mail\nPORT=25\nDEBUG=true\nHOST='#'"),
        (
            "secrets.py",
            'import os\nA = os.getenv("A")\nB = {"b": "hunter"}',
            'import os\nA = os.getenv("A")\nB = {"b": "#"}',
        ),
    ],
)
def test_only_the_value_goes(path, text, expected):
    assert masked_text(path, text).replace(MASK, "#") == expected


@pytest.mark.parametrize("prefix", ["ghp_", "sk_live_", "xoxb-", "AIza", "glpat-", "sk-proj-", "hf_", "npm_", ""])
def test_a_token_is_masked_without_a_name(prefix):
    draw = random.Random(prefix)
    for _ in range(20):
        token = prefix + "".join(draw.choices(string.ascii_letters + string.digits, k=40))
        assert masked_text("a.py", f'use("{token}")') == f'use("{MASK}")'


def test_masked_source_has_the_same_symbols_and_uses():
    sources = [(path, text) for path, text in SECRETS if path.startswith("a.")]
    for path, text in sources:
        before, after = extract(path, text), extract(path, masked_text(path, text))
        assert [symbol[:7] for symbol in after.symbols] == [symbol[:7] for symbol in before.symbols], text
        assert (len(after.facts.sites), after.error_line) == (len(before.facts.sites), before.error_line), text


def test_any_text_keeps_its_lines():
    draw = random.Random(1)
    pieces = [word for _, text in SECRETS for word in text[:200].split(" ")] + ["\n", "İ", '"', "\\", "\r"] * 40
    for _ in range(500):
        lines = " ".join(draw.choices(pieces, k=30)).split("\n")
        shown = masked(draw.choice(SECRETS)[0], lines)
        assert all(new == old or MASK in new for old, new in zip(lines, shown, strict=True))


def test_files_that_hold_secrets_are_told_from_code_that_handles_them():
    holding = """.env .env.local app/prod.env .flaskenv .ssh/id_rsa certs/a.pem config/master.key .npmrc .netrc a.tfvars
        .aws/credentials credentials.json secrets.yaml app.secrets.toml secrets/db.txt secrets.py
        config/prod.secret.exs client_secret_12.json .docker/config.json""".split()
    others = """lib/credentials.ts secrets/store.go secrets/__init__.py internal/secrets.go
        secret_manager.py .env.example id_rsa.pub docs/secrets.md
        .github/workflows/scan-secrets.yml locales/en/secrets.json src/env.ts key.py""".split()
    assert [path for path in holding + others if is_secret_file(path)] == holding


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("a.sql", "CREATE TABLE t (password text NOT NULL, role text DEFAULT 'user2024')"),
        ("a.sql", "CREATE TABLE t (password text DEFAULT '', token text DEFAULT 'pending')"),
        ("a.html", "{{ password_label | default('Label2024') }} {{ password | default('') }}"),
        ("README.md", "Hash the password `argon2id` gives, and the password `field` too."),
        ("README.md", "Or pass `status=404` to it."),
        ("a.sh", "check password `prompt2read`"),
    ],
)
def test_a_default_or_a_quoted_word_near_a_password_stays(path, text):
    assert masked_text(path, text) == text


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("a.sql", "CREATE TABLE t (password text DEFAULT 'hunter2')"),
        ("a.sql", "CREATE TABLE t (`api_key` varchar(60) not null default 'hunter2', b int)"),
        ("a.sql", "CREATE TABLE t ([Password] [nvarchar](max) DEFAULT (N'hunter2'))"),
        ("a.py", """run("ALTER TABLE t ALTER password SET DEFAULT 'hunter2'")"""),
        ("a.conf.j2", "{{ db_password | default('hunter2') }}"),
        ("a.yml", "url: \"{{ lookup('env', 'DB_PASSWORD') | trim | d('hunter2', true) }}\""),
        ("a.html", '{{ api_key|default:"hunter2" }}'),
        ("a.yaml", 'a: {{ .Values.db.password | default "hunter2" }}'),
        ("README.md", "Log in with password `hunter2`."),
        ("README", "Log in with password `hunter2`."),
        ("a.rst", "Log in with the password ``hunter2``."),
        ("a.py", "# Log in with password `hunter2`."),
    ],
)
def test_a_default_and_a_password_that_prose_quotes_are_masked(path, text):
    assert masked_text(path, text) == text.replace("hunter2", MASK)
