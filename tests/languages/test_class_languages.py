"""What Java, Kotlin, Scala, C# and Dart give beyond their cases: symbols' places, tests and debt."""

LAYERS = """\
layers: {core: ["*/core/**"], web: ["*/web/**"]}
forbidden: [{from: core, to: web}]
"""
# Each language has a `core` and a `web` that use each other, through its loosest kind of import.
TANGLED = {
    "j/core/Cart.java": "package j.core;\nimport j.web.*;\npublic class Cart { Page page; }\n",
    "j/web/Page.java": "package j.web;\nimport j.core.*;\npublic class Page { Cart cart; }\n",
    "k/core/Cart.kt": "package k.core\nimport k.web.*\nclass Cart(val page: Page)\n",
    "k/web/Page.kt": "package k.web\nimport k.core.*\nclass Page(val cart: Cart)\n",
    "s/core/Cart.scala": "package s.core\nimport s.web._\nclass Cart(page: Page)\n",
    "s/web/Page.scala": "package s.web\nimport s.core._\nclass Page(cart: Cart)\n",
    "c/core/Cart.cs": "using C.Web;\nnamespace C.Core;\nclass Cart { Page page; }\n",
    "c/web/Page.cs": "using C.Core;\nnamespace C.Web;\nclass Page { Cart cart; }\n",
    "d/core/cart.dart": "import '../web/page.dart';\nclass Cart { late Page page; }\n",
    "d/web/page.dart": "import '../core/cart.dart';\nclass Page { late Cart cart; }\n",
}


def test_cycles_and_layers_are_found_in_each(repo):
    findings = repo.write({**TANGLED, ".graphkeep.yml": LAYERS}).json("check")["findings"]
    assert sorted(f["subject"] for f in findings if f["rule"] == "layer-violation") == sorted(
        path for path in TANGLED if "/core/" in path
    )
    assert sorted(f["subject"][0] for f in findings if f["rule"] == "import-cycle") == list("cdjks")


def test_a_symbol_starts_after_its_annotations_and_has_its_doc(repo):
    files = {
        "A.java": "class A {\n  /** Pays. */\n  @Deprecated\n  void pay(int sum) {\n  }\n}\n",
        "B.kt": 'class B {\n  /** Pays. */\n  @Deprecated("old")\n  fun pay(sum: Int) {\n  }\n}\n',
        "C.scala": "class C {\n  /** Pays. */\n  @inline\n  def pay(sum: Int) = {\n  }\n}\n",
        "D.cs": "class D {\n  /// <summary>Pays.</summary>\n  [Obsolete]\n  void pay(int sum) {\n  }\n}\n",
        "e.dart": "class E {\n  /// Pays.\n  @override\n  void pay(int sum) {\n  }\n}\n",
    }
    symbols = [symbol for symbol in repo.write(files).json("export")["symbols"] if symbol["name"] == "pay"]
    assert [(s["kind"], s["line"], s["end_line"], s["doc"]) for s in symbols] == [("method", 4, 5, "Pays.")] * 5


def test_tests_are_told_by_each_build_tools_layout(repo):
    tests = {
        "app/src/androidTest/kotlin/Screen.kt": "class Screen { @Test fun shows() = Cart.total() }\n",
        "app/src/test/java/Checks.java": "class Checks { @Test void sums() { Cart.total(); } }\n",
        "lib/CartSpec.scala": "class CartSpec { def sums() = Cart.total() }\n",
        "Shop.UnitTests/Sums.cs": "class Sums { [Fact] void Add() => Cart.total(); }\n",
        "integration_test/buy.dart": "import '../cart.dart';\nvoid main() => Cart.total();\n",
    }
    code = {
        "app/src/main/java/Cart.java": "class Cart { static void total() {} }\n",
        "app/src/main/java/SpeedTest.java": "class SpeedTest { void run() { Cart.total(); } }\n",
        "Shop/Cart.cs": "class Cart { public static void total() { } }\n",
        "cart.dart": "class Cart { static void total() {} }\n",
    }
    answers = repo.write(tests | code).out("impact", "Cart.total").split("Tests to run")[1:]
    listed = {line.split()[0] for answer in answers for line in answer.splitlines() if line.startswith("  ")}
    assert listed & {*tests, *code} == set(tests)
