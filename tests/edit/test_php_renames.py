"""A property's name is also a variable's only where a parameter is promoted."""

import pytest

SOURCE = """<?php
class Box
{
    public function __construct(public int $SIZE, $note = '')
    {
        $this->NOTE = $note . fn () => "$SIZE";
    }

    public function grown($size)
    {
        return new self(SIZE: $size + $this->SIZE + $this->NOTE);
    }
}

class Crate extends Box
{
    public function __construct()
    {
        parent::__construct(SIZE: 1);
    }
}
"""


def spelled(size="size", note="note"):
    return SOURCE.replace("SIZE", size).replace("NOTE", note)


@pytest.mark.parametrize("old", ["size", "note"])
@pytest.mark.slow
def test_a_property_is_renamed_and_its_namesake_variables_are_not(repo, old):
    repo.write({"box.php": spelled()}).commit()
    repo.run("rename", f"Box.{old}", "other", "--write")
    assert repo.read("box.php") == spelled(**{old: "other"})
