"""What JavaScript takes from files that are not its source: a Prisma schema, and the configuration of its tools."""

import pytest

import graphkeep

pytestmark = pytest.mark.usefixtures("without_workers")

SCHEMA = "model Post {\n  id    Int    @id\n  title String\n}\n\nmodel Page {\n  id    Int    @id\n  title String\n}\n"
POSTS = """
    import { Prisma, PrismaClient } from "@prisma/client";
    const db = new PrismaClient();
    export const add = (text) => db.post.create({ data: { title: text } });
    export const find = (text) => db.post.findFirst({ where: { title: text } });
    export const first = async () => (await db.post.findFirst()).title;
    export const other = (text) => db.page.create({ data: { title: text } });
    const search = (query: { where: Prisma.PostWhereInput }) => db.post.findMany(query);
    export const wrapped = (text) => search({ where: { title: text } });
    export const filter: Prisma.PostWhereInput = { title: "a" };
    export const row: Prisma.PostCreateInput = { title: "a" };
"""


def targets(repo, source):
    return {edge.target for edge in graphkeep.open(repo.root).export().edges if edge.source == source}


def test_a_column_is_set_by_a_querys_data_and_read_by_its_filter_and_result(in_process):
    in_process.write({"prisma/schema.prisma": SCHEMA, "posts.ts": POSTS})
    places = graphkeep.open(in_process.root).callers("Post.title").places
    usages = {place.line: place.usage for place in places if place.path == "posts.ts"}
    assert usages == {3: "set", 4: "read", 5: "read", 8: "read", 9: "read", 10: "set"}


def test_code_follows_an_edit_of_the_schema(in_process):
    in_process.write({"prisma/schema.prisma": SCHEMA.replace("title", "name"), "posts.ts": POSTS})
    assert "prisma/schema.prisma::Post.title" not in targets(in_process, "posts.ts::first")
    in_process.write({"prisma/schema.prisma": SCHEMA})
    assert "prisma/schema.prisma::Post.title" in targets(in_process, "posts.ts::first")


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("vite.config.js", "\ufeffexport default {\r\n  resolve: { alias: { ui: './FOLDER' } },\r\n}\r\n"),
        ("shared.json", '{ "compilerOptions": { "paths": { "ui/*": ["./FOLDER/*"] } } }'),
    ],
)
def test_an_import_follows_an_edit_of_its_alias(in_process, path, text):
    files = {"tsconfig.json": '{ "extends": "./shared" }', "main.ts": 'import "ui/bar";\n'}
    in_process.write(files | {"old/bar.ts": "", "newer/bar.ts": ""})
    for folder in ("old", "newer"):
        in_process.write({path: text.replace("FOLDER", folder).encode()})
        assert targets(in_process, "main.ts") == {f"{folder}/bar.ts"}
