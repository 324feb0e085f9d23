"""What the platforms and their frameworks reach without naming it, and what is known to reach nothing."""

import re

# They say nothing of who calls or finds what they stand on. Any other annotation may hand it to a framework.
INERT_ANNOTATIONS = frozenset(
    """
    AllArgsConstructor Async Builder CacheEvict CachePut Cacheable CheckResult CheckReturnValue Composable Contract Data
    Documented EntityGraph EqualsAndHashCode FunctionalInterface Getter Immutable Inherited JvmField JvmInline
    JvmOverloads JvmStatic Lock Log Log4j2 MainThread Modifying MustBeDocumented NoArgsConstructor NonNull Nonnull
    NotNull Nullable OptIn Override Param PreAuthorize Query ReadOnlyComposable Repeatable RequiredArgsConstructor
    RequiresApi Retention SafeVarargs Setter Slf4j SneakyThrows Stable StringRes Suppress SuppressLint SuppressWarnings
    Synchronized Target Throws ToString Transactional UiThread UtilityClass Valid WorkerThread
    AttributeUsage CallerMemberName DebuggerDisplay DebuggerStepThrough EnumeratorCancellation ExcludeFromCodeCoverage
    Flags MaybeNullWhen MethodImpl NotNullWhen Pure
    """.split()
)
# On a member, Lombok writes a method of another name that uses it.
WRITES_CALLERS = frozenset({"Builder", "Getter"})
# A framework finds a type with one of these, but calls none of its methods that has no annotation of its own.
STEREOTYPES = frozenset(
    """
    AndroidEntryPoint Api ApplicationScoped Component ConditionalOnProperty Configuration Consumes Controller
    CrossOrigin Dao Dependent Entity HiltViewModel HiltWorker Inject Lazy Order Parcelize Path Primary Produces Profile
    Repository RequestMapping RequestScoped RestController Scope Serializable Service Singleton SpringBootApplication
    Table Tag Validated
    """.split()
)
# Nothing looks for the types that extend these, and their members are among the conventional ones below.
INERT_BASES = frozenset(
    """
    Attribute AutoCloseable Cloneable Closeable Comparable Exception IAsyncDisposable IComparable IDisposable IEquatable
    IllegalArgumentException IllegalStateException Object Runnable RuntimeException Serializable
    """.split()
)
# Spring Data writes the queries that an interface below one of these declares.
REPOSITORY_BASES = re.compile(
    r"(?:(?:List|Reactive|Coroutine)?(?:Crud|PagingAndSorting|Sorting|Mongo)|Jpa|R2dbc|Elasticsearch)?Repository"
    r"|JpaSpecificationExecutor"
)
OWN_QUERY = re.compile(r"\w+By(?!Id(?:InBatch)?$)[A-Z]\w*")
# Any method of these is called by its name: Unity sends messages, and GraphQL makes a schema of them.
REFLECTED_BASES = re.compile(
    r"\w*Behaviour|Editor|EditorWindow|ScriptableObject|Asset\w+rocessor|Query|Mutation|Subscription"
)

# Types that are found by the form of their name alone.
JVM_TYPES = re.compile(r"\w+(?:BeanInfo|MX?Bean|RepositoryImpl)")
DOTNET_TYPES = re.compile(
    r"NamespaceDoc|Program|Startup\w*|\w*(?:Consumer|Controller|Endpoint|Handler|Saga|Startup|ViewComponent|ViewModel)"
)
# Types that hold logic and no data, so that no serializer reads their getters.
SERVICE_TYPES = re.compile(r"\w+(?:Dao|Helper|Repository|Service|ServiceImpl|Utils?)")
# The getter of `xAxis` is `getxAxis`.
ACCESSOR = re.compile(r"(get|is|set)((?:[a-z]?[A-Z]|_)\w*)")

JVM_STARTS = re.compile("main|premain|agentmain")
JVM_MEMBERS = re.compile(
    # Of `Object` and the inert bases, and those of serialization.
    r"canEqual|clone|close|compareTo|equals|fillInStackTrace|finalize|get(?:Cause|(?:Localized)?Message|StackTrace)|hashCode|run"
    r"|printStackTrace|toString|(?:read|write)(?:Object|External)|readObjectNoData|readResolve|writeReplace|CREATOR"
    r"|serialVersionUID|serialPersistentFields|(?:after|before)(?:Unm|M)arshal"
    # Factories that converters and loaders look for, the ends of a bean's life, and JavaFX's properties.
    r"|builder|from|fromString|getInstance|newInstance|of|parse|provider|valueOf|shutdown|[a-z]\w*Property"
    # A function in the cloud is named in settings that need not be here.
    r"|handleRequest"
)
DOTNET_STARTS = re.compile(
    r"Main|Create(?:Web)?HostBuilder|BuildWebHost|BuildAvaloniaApp|CreateMauiApp|FunctionHandler\w*"
    # The compiler calls these by pattern, also as extension methods.
    r"|Add|Deconstruct|Get(?:Async)?Enumerator|GetAwaiter|GetPinnableReference"
    r"|Cast|GroupBy|GroupJoin|Join|(?:Order|Then)By(?:Descending)?|Select|SelectMany|Where"
)
DOTNET_MEMBERS = re.compile(
    r"Append(?:Formatted|Literal)|CompareTo|(?:Dispose|MoveNext)(?:Async)?|Equals|GetResult|(?:Unsafe)?OnCompleted"
    r"|PrintMembers|Slice"
    # Of ASP.NET, serializers, XAML, buses of messages, event stores and Harmony.
    r"|Configure(?:\w*(?:Services|Container)|Development|Production|Staging)?|Invoke(?:Async)?|BindAsync|(?:Try)?Parse"
    r"|(?:Application|Page|Session)_\w+|ShouldSerialize\w+|\w+Property(?:Key)?|On\w+Chang(?:ed|ing)"
    r"|(?:Handle|Consume)s?(?:Async)?|Apply|When|Prefix|Postfix|Transpiler|Finalizer|TargetMethods?"
)
