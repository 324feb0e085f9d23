"""The rules for names in Swift."""

from graphkeep.languages.spelling import BY_TEST_RUNNER, C_LIKE, Spelling

SPELLING = Spelling(
    f"""{C_LIKE} Any Self as associatedtype catch class defer deinit enum extension fallthrough false fileprivate
    func guard import in init inout internal is let nil operator private protocol public repeat rethrows self static
    struct subscript super throw throws true try typealias var where""",
    fixed="main|init|deinit|subscript|callAsFunction",
    marks=(("test", BY_TEST_RUNNER),),
)
