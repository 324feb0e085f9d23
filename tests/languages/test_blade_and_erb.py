"""Blade and ERB templates, as the commands see them."""

import pytest

import graphkeep

pytestmark = pytest.mark.slow

VALID = {
    "blocks.blade.php": """
        @if ($a) @role('x') a @else b @endrole @elseif ($b) c @else d @endif
        @can('edit', $a) a @elsecan('see', $a) b @else c @endif
        @unless ($a) a @else b @endunless @hasSection('x') a @endif
        @switch($a) @case(1) a @break @default b @endswitch
        @forelse ($a as [$b, $c]) @continue($b) @if ($c) @endif @empty none @endforelse
        @for ($i = 0; $i < 3; $i++) @endfor @while (false) @endwhile
        @if($a)a@endif @IF ($a) @ENDIF @section('a', 'b') @section('c') @stop @push('d') @endpush
    """,
    "text.blade.php": """
        <style>@media screen and (min-width: 1px) {} @media (max-width: {{ $w }}px) {} @import url(http://a.b);</style>
        <a @click="open = !open" :class="{ on: open }">it's (unclosed</a> @t('a') @money(12 EUR) @{{ a | b }}
        {{ $a; }} {{ $a, false }} {{{ $a }}} {{}} {{ ['a' => ')'][0] }} {{ "é" }} @foo(')', "it's")
        @include('a', [ {{-- it's --}} 'b' => 1, // it's
        ])
    """,
    "raw.blade.php": """
        <?php echo '<?xml version="1.0"?>' ?> <?php foreach ($a as $b): ?> {{ $b }} <?php endforeach ?>
        @php if ($a) { @endphp a @php } else { @endphp b @php } @endphp @php($a = 1)
        <?php // it's ?> @if ($a) <?php # b ?> @endif <?php use App\\Cart; ?> @use('App\\{A, B}') @use(App\\C)
        <?php $last = 1;
    """,
    "tags.blade.php": """
        <x-a :b="$c > 1 ? 'd' : 'e'" f="{{ $g->h("i") }}" {{ $attributes->merge([]) }} @class(['j' => 1]) :$k />
        <x-a.b::c :d='["e"]' x-on:f="g > h" wire:model="i"></x-a.b::c> <x-a/><x-b
            :c="1">
    """,
    "views/blocks.html.erb": """
        <% case a %>
        <%# first %>
        <% when 1 then %>a<% else # it's %>b<% end %>
        <%= form_with(model: a) do |f| -%><%- f.each { |b| %>é<% } %><% end if a %>
        <% begin %><%= yield :a %><% rescue %><% end %><%% a( %><%= "#{a("#")}" %><%= a #b %><% %>
        <%= <<~TEXT
          a
        TEXT
        %>
        <%
        =begin %> <%= ( %> <%
        =end %>
    """,
    "config/database.yml.erb": "production:\n  host: <%= ENV['HOST'] %>\n  if: {end\n",
}
HOSTILE = ("@a(", "@if(", "{{", "{!!", "{{--", "@php ", "<?php '", '<x-a :b="', "@a(<<<A", "@a(()1", "<%", "<% # %>")


def test_valid_templates_have_no_syntax_errors(repo):
    repo.write(VALID | {"broken.blade.php": "<p>\n{{ $a-> }}", "broken.erb": "<p>\n<%= a(, %>"})
    said = repo.out("status")

    assert "broken.blade.php:2" in said
    assert "broken.erb:2" in said
    assert [name for name in VALID if name in said] == []


@pytest.mark.parametrize("suffix", ["blade.php", "erb"])
def test_marks_that_are_never_closed_cost_no_file(repo, suffix):
    repo.write({f"{index}.{suffix}": (mark + "\n") * 8000 for index, mark in enumerate(HOSTILE)})
    assert repo.json("status")["skipped"] == {}


def test_a_layout_with_many_users_keeps_the_types_of_its_variables(in_process):
    pages = {f"resources/views/{n}.blade.php": "@extends('layout')" for n in range(20)}
    renders = "".join(f"function page{n}(Book $book) {{ return view('{n}', compact('book')); }}" for n in range(20))
    in_process.write(
        {
            **pages,
            "app/pages.php": f"<?php class Book {{ function title() {{}} }} {renders}",
            "resources/views/layout.blade.php": "{{ $book->title() }}",
        }
    )
    [use] = graphkeep.open(in_process.root).callers("Book.title").callers
    assert (use.path, use.confidence) == ("resources/views/layout.blade.php", "inferred")


def test_a_partial_follows_what_its_page_is_given(repo):
    repo.write(
        {
            "app/models.php": "<?php class Book { function title() {} } class Shelf { function title() {} }",
            "app/pages.php": "<?php function page() { return view('page', ['item' => new Book()]); }",
            "resources/views/page.blade.php": "@include('part')",
            "resources/views/part.blade.php": "{{ $item->title() }}",
        }
    )
    assert "part.blade.php" not in repo.out("callers", "Shelf.title")
    repo.replace("app/pages.php", "Book", "Shelf")

    assert "part.blade.php" in repo.out("callers", "Shelf.title")
    assert "part.blade.php" not in repo.out("callers", "Book.title")


def test_secrets_in_templates_and_fields_are_not_stored(repo):
    secret = "Zq8vLm2Xw9Tr4Kp7"
    repo.write(
        {
            "resources/views/a.blade.php": f"@php $password = '{secret}'; @endphp\n<a data-api-key=\"{secret}\">",
            "app/views/a.html.erb": f'<% password = "{secret}" %>',
            "config/database.yml.erb": f"production:\n  host: <%= host %>\n  password: {secret}\n",
            "a.php": f"<?php class A {{ const API_KEY = '{secret}'; private $password = '{secret}'; }}",
            "a.rb": f'class B\n  def initialize\n    @password = "{secret}"\n  end\nend\n',
        }
    )
    said = repo.out("export") + repo.out("ask", "password api key production")
    stored = b"".join(path.read_bytes() for path in (repo.root / ".graphkeep").rglob("*") if path.is_file())

    assert "A.API_KEY" in said
    assert secret not in said
    assert secret.lower().encode() not in stored.lower()


@pytest.mark.parametrize(
    ("code", "source", "view", "page"),
    [
        ("a.php", "<?php function title() {}", "a.blade.php", "@if (1) <title>{{ title() }}</title> @endif"),
        ("a.rb", "module A\n  def self.title; end\nend", "views/a.erb", "<title><%= A.title() %></title>"),
    ],
)
def test_a_word_in_the_markup_holds_up_a_rename_only_if_it_is_written_as_a_use(repo, code, source, view, page):
    repo.write({code: source, view: page + '\n<a wire:click="title">'}).commit()
    assert f"{view}:2" in repo.fails("rename", "title", "caption", "--write", status=None)

    repo.write({view: page}).run("rename", "title", "caption", "--write")
    assert repo.read(view) == page.replace("title()", "caption()")
