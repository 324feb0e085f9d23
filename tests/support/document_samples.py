"""A sample of each format, and the parts that it has: `name first-last`, or `name line`."""

SAMPLES = {}


def sample(path, text, parts):
    SAMPLES[path] = (
        text.removeprefix("\n"),
        [part.strip() for part in parts.replace("\n", ";").split(";") if part.strip()],
    )


sample(
    "compose.yml",
    """
x-base: &base
  restart: always

services:
  # Serves the shop.
  web:
    <<: *base
    command: |
      not: a key
      run

    environment:
      - DEBUG=1
      - TZ
    ports: [80, 443]
  # Keeps the orders.
  db: {image: postgres}
""",
    """x-base 1-2; base 1; x-base.restart 2; services 4-17; services.web 6-15; services.web.command 8-10
    services.web.environment 12-14; services.web.environment.DEBUG 13; services.web.environment.TZ 14
    services.web.ports 15; services.db 17; services.db.image 17""",
)
sample(
    "deploy.yaml",
    """
kind: Pod
metadata: {name: web}
env:
  - name: MODE
    value: fast
---
kind: Service
ports:
  - port: 80
""",
    """Pod/web 1-5; kind 1; metadata 2; metadata.name 2; env 3-5; env.MODE 4-5; kind 7; ports 8-9; ports.port 9""",
)
sample(
    "chart/web.yaml",
    """
{{- /* a
note */ -}}
{{- if .Values.on }}
name: {{ include "name" . }}-web
labels:
  {{- toYaml .Values.labels | nindent 2 }}
  {{ .Values.key }}: "{{ default "a" .Values.b }}"
<% if ready %>
pool: <%= ENV.fetch("POOL") { 5 } %>
{{- end }}
""",
    "name 4; labels 5-7; pool 9",
)
sample("broken.yml", 'a: 1\nb: [1,\nc: "x\nd: e: f\ng:\n  h: 2\n', "a 1; g 5-6; g.h 6")
sample(
    "openapi.yaml",
    """
openapi: 3.1.0
paths:
  /pets/{id}:
    get:
      operationId: showPet
      responses: {200: {description: ok}}
components:
  schemas:
    Pet:
      properties:
        tag: {type: string}
""",
    """openapi 1; paths 2-6; paths./pets/{id} 3-6; paths./pets/{id}.get 4-6; paths./pets/{id}.get.showPet 5
    components 7-11; components.schemas 8-11; components.schemas.Pet 9-11; components.schemas.Pet.tag 11""",
)
sample(
    "settings.jsonc",
    """
{
  // How long to wait.
  "timeout": 5,
  "url": "http://a/{b}", /* "off": 1 */
  "tasks": [
    {"label": "lint", "options": {"cwd": "."}},
  ],
  "mail": {
    "from.name": "a \\" b"
  }
}
""",
    """timeout 3; url 4; tasks 5-7; tasks.lint 6; tasks.lint.options 6; tasks.lint.options.cwd 6; mail 8-10
    mail.from.name 9""",
)
sample(
    "site.toml",
    '''
title = """
fake = 1
"""
[tool."my.lint"]
skip = [
  "a = b", # ]
]

# The second.
[[job]]
a.b = { c = 1 }
''',
    "title 1-3; tool.my.lint 4-7; tool.my.lint.skip 5-7; job 10-11; job.a.b 11",
)
sample(
    "tox.ini",
    """
[testenv:lint]
; What it needs.
deps =
    ruff>=1
    mypy==2
skip_install: true
""",
    "testenv:lint 1-6; testenv:lint.deps 3-5; testenv:lint.skip_install 6",
)
sample(
    "app.properties", "# The port.\nserver.port=80\nlist = a,\\\n  b=c\nlast: 1\n", "server.port 2; list 3-4; last 5"
)
sample(
    ".env.example",
    """
# Who may join.
export ALLOW_SIGNUP=true
# SMTP_HOST=localhost
NOTE="two
lines"
# See: a=b
EMPTY=
""",
    "ALLOW_SIGNUP 2; SMTP_HOST 3; NOTE 4-5; EMPTY 7",
)
sample(
    "lib/pom.xml",
    """
<project>
  <properties>
    <!-- The oldest. -->
    <java.version>17</java.version>
  </properties>
  <dependencies>
    <dependency>
      <artifactId>junit</artifactId>
    </dependency>
  </dependencies>
</project>
""",
    "properties 2-5; properties.java.version 4; dependencies 6-10; dependencies.junit 7-9",
)
sample(
    "beans.xml",
    '<beans>\n<bean id="pool"\n class="a>b">\n<property name="size" value="1"/>\n</bean>\n'
    '<!-- <bean id="old"/> -->\n</beans>\n',
    "pool 2-5; pool.size 4",
)
sample(
    "res/values/strings.xml",
    '<resources>\n<string name="hello">Hi <b>you</b></string>\n</resources>\n',
    "hello 2",
)
sample(
    "Labels.resx",
    """
<root>
  <xsd:schema id="root"><xsd:element name="data"/></xsd:schema>
  <resheader name="version"><value>2.0</value></resheader>
  <data name="Save">
    <value>Save</value>
  </data>
</root>
""",
    "Save 4-6",
)
sample(
    "changelog.xml",
    """
<databaseChangeLog>
  <changeSet id="7">
    <createTable tableName="pet">
      <column name="tag"/>
    </createTable>
    <renameColumn tableName="pet" oldColumnName="tag" newColumnName="label"/>
  </changeSet>
</databaseChangeLog>
""",
    "7 2-7; pet 3-5; pet.tag 4; pet.tag 6; pet.label 6",
)
sample(
    "schema.sql",
    """
-- Who buys.
CREATE TABLE IF NOT EXISTS public."user" (
  id numeric(10, 2), -- it's; the key
  `key` text DEFAULT 'a, b',
  [Full Name] text,
  key varchar(20),
  CONSTRAINT pk PRIMARY KEY (id),
  KEY by_name (id)
);
CREATE UNIQUE INDEX by_id ON "user" (id);
create or replace view buyers as
  select 'CREATE TABLE fake (a int)';
CREATE FUNCTION total() RETURNS int AS $$
BEGIN CREATE TABLE scratch (a int); END;
$$ LANGUAGE plpgsql;
CREATE TRIGGER touch AFTER UPDATE ON pet BEGIN
  UPDATE pet SET a = 1;
END;
ALTER TABLE ONLY shop.pet
  ADD COLUMN IF NOT EXISTS age int,
  ADD CONSTRAINT c CHECK (age > 0),
  DROP legs;
ALTER TABLE pet RENAME COLUMN tag TO label;
DO $$ BEGIN
  CREATE TYPE mood AS ENUM ('ok');
END $$;
DROP INDEX by_id;
""",
    """user 2-9; user.id 3; user.key 4; user.Full Name 5; user.key 6; by_id 10; buyers 11-12; total 13-15; touch 16-18
    pet.age 20; pet.legs 22; pet.tag 23; pet.label 23; mood 25""",
)
sample(
    "card.scss",
    """
$gap: 4px; // {
:root { --brand: url(//a/b;c); }
/* A box. */
@mixin boxed($a: 1) {
  padding: #{$a};
}
.card,
.tile {
  content: "}";
  &:hover { color: red; }
  &__title { margin: 0 }
}
@media (min-width: 1px) {
  #nav a { top: 0; }
}
@keyframes spin { from { top: 0 } }
""",
    "$gap 1; :root 2; --brand 2; boxed 4-6; .card, .tile 7-12; .card__title 11; #nav a 14; spin 16",
)
sample("theme.less", "@gap: 4px;\n.rounded(@r: 2px) {\n  top: @r;\n}\n", "@gap 1; .rounded 2-4")
sample(
    "index.html",
    """
<body>
<h1>Shop <b>news</b></h1>
<p id=intro>Hi<br></p>
<h2>Prices</h2>
<script>a = "<i id='fake'>"</script>
<h2>{{ title }}</h2>
<form id="pay">
  <input id="card">
</form>
</body>
""",
    "Shop news 2-9; intro 3; Prices 4-5; pay 7-9; card 8",
)
sample(
    "guide.md",
    """
---
# no heading
tags: a
---
Guide
=====

## Use [`ask`](a.md) in C# {#ask}

```sh
# no heading
```

### Example

## Limits ##

### Example
text

---
""",
    "Guide 5-21; Use ask in C# 8-14; Use ask in C#.Example 14; Limits 16-21; Limits.Example 18-21",
)
sample(
    "docs/models.txt",
    """
======
Models
======

``Field`` options
=================

::

    Code
    ====

.. _null:

Null
----

Managers
========
""",
    "Models 2-19; Field options 5-16; Null 15-16; Managers 18-19",
)
sample("manual.adoc", "= Manual\n\n== Setup\n----\n== no\n----\n\n== Use\n", "Manual 1-8; Setup 3-6; Use 8")
sample(
    "Dockerfile.dev",
    """
ARG BASE
# Compiles.
FROM --platform=linux ${BASE} AS build
ENV A=1 B="x C=2" \\
    # why
    D=3
RUN <<EOF
ENV FAKE=1
EOF
FROM scratch
env OLD value
""",
    "BASE 1; build 3-9; A 4; B 4; D 6; OLD 11",
)
sample(
    "Makefile",
    """
.PHONY: test
export OUT ?= dist
# Runs them.
test lint: $(OUT)
\tpytest a:b

\techo X=1
define BANNER
fake: 1
endef
%.o: %.c
\tcc $<
""",
    "OUT 2; test 4-7; lint 4-7; BANNER 8-10; %.o 11-12",
)
sample(
    "justfile",
    'set shell := ["sh"]\nport := "80"\n\n# Serves.\n@serve host="a:b": build\n    run: now\n',
    "port 2; serve 5-6",
)
sample(
    "shop.proto",
    """
syntax = "proto3";
// What is bought.
message Order {
  option deprecated = true;
  map<string, int32> counts = 1 [(a) = {b: 1}];
  enum State { OPEN = 0; }
  oneof payer {
    string card = 2;
  }
}
service Till {
  rpc Pay(Order) returns (Order) { option a = 1; }
}
""",
    "Order 3-10; Order.counts 5; Order.State 6; Order.State.OPEN 6; Order.card 8; Till 11-13; Till.Pay 12",
)
sample(
    "shop.graphql",
    '''
"""
What is bought.
"""
type Order implements Node
{
  "The lines."
  items(
    first: Int = 1
  ): [Item!]! @cost(a: {b: 1})
  id: ID! total: Int
}
union Hit =
  | Order
enum State { OPEN, SHUT }
query Recent($n: Int) { orders { id } }
''',
    """Order 4-11; Order.items 7-9; Order.id 10; Order.total 10; Hit 12-13; State 14; State.OPEN 14; State.SHUT 14
    Recent 15""",
)
sample(
    "schema.prisma",
    '/// Who buys.\nmodel User {\n  id Int @id @map("user_id")\n  @@index([id])\n}\n',
    "User 2-5; User.id 3",
)
sample(
    "main.tf",
    """
# Where it runs.
variable "region" {
  default = "${join("}", a)}"
}
locals {
  tags = {
    team = "a"
  }
}
resource "aws_lambda_function" "mail" {
  policy = <<-EOT
    }
  EOT
  environment {
    variables = { MODE = "fast" }
  }
}
module "net" {}
""",
    """var.region 2-4; local.tags 6-8; aws_lambda_function.mail 10-17; aws_lambda_function.mail.MODE 15
    module.net 18""",
)
sample(
    "locale/en/LC_MESSAGES/app.po",
    """
msgid ""
msgstr "Language: en"

#. A button.
msgid "Save"
msgstr ""

msgctxt "month"
msgid ""
"May is "
"long"
msgstr ""
#~ msgid "Old"
""",
    "Save 5-6; May is long 8-12",
)
