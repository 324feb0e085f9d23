"""The readers of calls between languages."""

from graphkeep.frameworks import JVM, SCRIPT, Entry
from graphkeep.languages.names import Family

ROWS = (
    Entry("bridges.swift_objc", (Family.C,), ("@interface", "@implementation", "@protocol"), reads_tests=True),
    Entry("bridges.swift_objc", (Family.SWIFT,), ("@objc", "@IBAction", "NSObject", ": UI[A-Z]"), reads_tests=True),
    Entry("bridges.react_native", SCRIPT, ("NativeModules", "TurboModuleRegistry"), reads_tests=True),
    Entry("bridges.react_native", (Family.C,), ("RCT_EX", "getTurboModule")),
    Entry("bridges.react_native", JVM, (r"com\.facebook\.react", r"Native\w+Spec")),
    Entry("bridges.expo", SCRIPT, ("NativeModule[(<]", "NativeModulesProxy"), reads_tests=True),
    Entry("bridges.expo", (Family.SWIFT, Family.KOTLIN), ("ModuleDefinition",)),
)
