# Calling a provider gives an object of the class that it was given, or its function's result.

class Factory[T]:
    def __init__(self, provides: Callable[[], T]): ...
    def __call__(self) -> T: ...

Singleton = ThreadSafeSingleton = ThreadLocalSingleton = ContextLocalSingleton = Factory
