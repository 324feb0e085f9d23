# A parameter is what its dependency returns or yields.

def Depends[T](dependency: Callable[[], list[T] | T]) -> T: ...

Security = Depends
