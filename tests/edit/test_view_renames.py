"""A rename reaches Blade and ERB views, whose variables only the code that renders them can type."""

import pytest

pytestmark = pytest.mark.slow

RENAMES = {
    "blade": {
        "app/Book.php": """
            <?php
            class Book {
                public function __construct(public string $OLD) {}
                public function show() { return view('page', ['book' => $this, 'text' => $this->OLD]); }
            }
            new Book(OLD: 'a');
        """,
        "resources/views/page.blade.php": "é {{ $book->OLD }} @if ($book->OLD) <x-a :b='$book->OLD' /> @endif",
    },
    "erb": {
        "app/controllers/books_controller.rb": "class Book\n  def show\n    @OLD = 1\n    p @OLD\n  end\nend\n",
        "app/views/books/show.html.erb": "é <%= @OLD %>",
    },
    "method": {
        "app/Book.php": "<?php class Book { function OLD() { return view('page', ['book' => $this]); } }",
        "resources/views/page.blade.php": "{{ $book->OLD() }}",
    },
    "helper": {
        "app/helpers/book.rb": "module Book\n  def OLD; end\nend\n",
        "app/views/books/show.html.erb": "<%= OLD %>",
    },
    "accessor": {"book.rb": "class Book\n  attr_accessor :OLD\n  def show = @OLD\nend\nBook.new.OLD = Book.new.OLD\n"},
}


@pytest.mark.parametrize("files", RENAMES.values(), ids=RENAMES)
def test_a_member_is_renamed_in_code_and_templates(repo, files):
    repo.write({name: text.replace("OLD", "heading") for name, text in files.items()}).commit()
    before = {name: repo.read(name) for name in files}
    repo.run("rename", "Book.heading", "caption", "--write")

    assert {name: repo.read(name) for name in files} == {
        name: text.replace("heading", "caption") for name, text in before.items()
    }
