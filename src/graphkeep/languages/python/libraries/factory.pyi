# What factory_boy does with the project's values.

# It is given to each factory that names its model.
class FactoryOf__[T]:
    made__: T
    def create(self) -> T: ...
    build = create
    def create_batch(self) -> list[T]: ...
    build_batch = create_batch
