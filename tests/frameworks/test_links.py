"""Routes' names and links, through the queries and across edits."""

import sqlite3
from contextlib import closing

import pytest

import graphkeep

SITE = {
    "routes/web.php": """
        <?php
        Route::name('admin.')->group(function () {
            Route::resource('posts', App\\Posts::class);
        });
    """,
    "app/Posts.php": """
        <?php
        namespace App;
        class Posts { function index() {} function create() {} }
    """,
    "resources/views/menu.blade.php": """<a href="{{ route('admin.posts.index') }}">Posts</a>\n""",
}


@pytest.fixture
def site(repo):
    return repo.write(SITE)


def linking(repo):
    routes = graphkeep.open(repo.root).routes().routes
    return {(caller.path, caller.line, route.path) for route in routes for caller in route.callers}


@pytest.mark.slow
def test_a_name_that_no_line_defines_leads_to_its_route(site):
    assert site.out("callers", "admin.posts.index").splitlines()[1:] == [
        "Defined, 1:",
        "  routes/web.php:3  Route::resource('posts', App\\Posts::class);",
        "Read, 1:",
        """  resources/views/menu.blade.php:1  <a href="{{ route('admin.posts.index') }}">Posts</a>""",
    ]
    assert [route["path"] for route in site.json("routes", "admin.posts.create")["routes"]] == ["/posts/create"]


@pytest.mark.slow
def test_a_link_is_listed_once_among_the_callers(site):
    test = "<?php\nfunction test_it() {\n$url = route('admin.posts.index');\n$this->get($url);\n}\n"
    callers = site.write({"tests/PostsTest.php": test}).out("callers", "Posts.index")
    assert (callers.count("menu.blade.php:"), callers.count("PostsTest.php:")) == (1, 1)


def test_links_follow_the_edits_of_a_page_and_of_the_routes(site):
    site.write({"public/start.html": "<p>Soon</p>\n"})
    assert linking(site) == {("resources/views/menu.blade.php", 1, "/posts")}
    site.write({"public/start.html": "<p>Café</p>\r\n<A\r\n HREF='/posts/create'>New</A>\r\n"})
    site.write({"routes/web.php": SITE["routes/web.php"].replace("admin.", "staff.")})
    assert linking(site) == {("public/start.html", 3, "/posts/create")}
    site.write({"public/start.html": "<p>Gone</p>\n"})
    assert linking(site) == set()


def test_a_query_is_not_stored(site):
    site.write({"public/start.html": '<a href="/posts/create?invite=kq3vTz81">New</a>\n'})
    assert ("public/start.html", 1, "/posts/create") in linking(site)
    with closing(sqlite3.connect(site.root / ".graphkeep/graph.db")) as graph:
        assert not any(b"kq3vTz81" in content for (content,) in graph.execute("SELECT content FROM route_parts"))


@pytest.mark.parametrize("name", ["templates/a.html", "a.blade.php", "a.html.erb", "a.jsp", "a.cshtml", "a.svelte"])
def test_unclosed_markup_hides_no_link_before_it(site, name):
    noise = """<a href="{{ {% <% @a(( { ${ <form action='\n""" * 500
    site.write({f"app/views/{name}": f'<a href="/posts/create">New</a>\n{noise}\n'})
    assert (f"app/views/{name}", 1, "/posts/create") in linking(site)
