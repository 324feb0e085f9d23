"""The methods that PHP, Laravel and Symfony call on an application's objects. A listing has patterns.

An override that calls its parent needs no entry.
"""

# Among a type's decorators: an attribute or annotation hands it to a framework, which may read it by its getters.
ANNOTATED = "annotated"
# Starts the name of a trait that it uses, which sees its private members.
TRAIT = "trait:"

# Laravel asks any job, event, listener, middleware, observer or exception whether it has these, and Doctrine and
# Symfony any listener.
OF_ANY_OBJECT = r"""
    __\w+ handle terminate failed middleware backoff tries retryUntil tags displayName unique(?:Id|For|Via) subscribe
    debounce(?:Id|Via) deduplicat(?:ionId|or) messageGroup shouldQueue via\w* withDelay broadcast\w+ queue compose
    create render report context join register boot setUp tearDown (?:before|after) authorize resolve
    retrieved (?:creat|updat|sav|delet|restor|replicat|forceDelet)(?:ing|ed) trashed softDeleted
    stream_\w+ dir_\w+dir url_stat jsonSerialize toArray handle[A-Z]\w*Event on[A-Z]\w*
    (?:pre|post)(?:Persist|Update|Remove|Load|Flush) load(?:Class|Validator)Metadata getDefault\w*(?:Name|Priority)
"""
OF_MODELS = r"""
    boot\w* initialize[A-Z]\w* casts new[A-Z]\w* resolve\w+ prun(?:e|ing|able) pruneAll uniqueIds isValidUniqueId
    get(?:Qualified)?(?:Key|RouteKey|ForeignKey)(?:Name|Type|For\w+Query)? get\w+At(?:Column)? set\w+At
    [gs]et(?:Table|Connection(?:Name)?|Incrementing|PerPage|MorphClass|Dates|DateFormat|Casts|CastType|Fillable|Guarded)
    [gs]et(?:Hidden|Visible|Appends|Dirty\w*|Original|Relations?|RelationValue|TouchedRelations|ObservableEvents)
    get(?:Arrayable|Queueable)\w+ getActualClassNameForMorph getAttribute\w* setAttribute setRawAttributes
    setKeysFor\w+Query (?:attributes|relations)ToArray toJson serializeDate as(?:Date|DateTime|Json|Timestamp|Decimal)
    from(?:DateTime|Json) castAttribute\w* hasCast is(?:Fillable|Guarded|GuardableColumn|Relation|Dirty) fill
    (?:uses|update|fresh)Timestamps? usesUniqueIds perform(?:Insert|Update|DeleteOnModel) runSoftDelete finishSave
    save update delete restore forceDelete replicate refresh touch(?:Owners|es)? fireModelEvent joiningTable\w*
    qualifyColumn originalIsEquivalent handleLazyLoadingViolation childRouteBindingRelationshipName offset\w+
    getAuth\w+ [gs]etRememberToken(?:Name)? getEmailFor\w+ hasVerifiedEmail markEmailAs\w+ send\w+Notification
    routeNotificationFor\w* receivesBroadcastNotificationsOn preferredLocale (?:read|unread)?[nN]otifications notify
    (?:CREATED|UPDATED|DELETED)_AT (?:find|validate)For(?:Passport)\w* guardName getFilament\w+ canAccess\w+
    toSearchableArray searchable\w+ shouldBeSearchable getScout\w+ make\w*SearchableUsing searchIndexShouldBeUpdated
    (?:stripe|paddle)[A-Z]\w* taxRates twoFactor\w+ tokens
"""
OF_CONTROLLERS = r"""
    index store show edit update destroy callAction getMiddleware resourceAbilityMap resourceMethodsWithoutModels
    getValidationFactory getSubscribedServices setContainer \w+Action
"""
OF_REQUESTS = r"""
    rules messages attributes validator withValidator validationData validationRules (?:prepareFor|passed)Validation
    failed(?:Validation|Authorization) passesAuthorization getRedirectUrl getValidatorInstance createDefaultValidator
    validateResolved validated all wantsJson expectsJson shouldFailOnUnknownFields bodyParameters queryParameters
"""
OF_COMMANDS = r"""
    configure\w* execute interact initialize complete is(?:Hidden|Enabled) get(?:Arguments|Options|SubscribedSignals)
    handleSignal isolat\w+ \w+ForMissingArguments\w* getDefault\w+ schedule run setApplication
    get(?:Name|Description|(?:Processed)?Help|Aliases|(?:Native)?Definition|Synopsis|Usages)
"""
OF_MESSAGES = r"""
    to[A-Z]\w* build envelope content attachments headers shouldSend afterSending databaseType with[A-Z]\w*
    initialDatabaseReadAtValue
"""
OF_RESOURCES = r"""
    to(?:Attributes|Response|Json) with withResponse jsonOptions paginationInformation newCollection collects
"""
OF_PROVIDERS = r"""
    provides when isDeferred map listens policies shouldDiscoverEvents discoverEventsWithin eventDiscoveryBasePath
    configureEmailVerification
"""
OF_FORMS = r"build(?:Form|View) finishView configureOptions get(?:Parent|BlockPrefix)"
OF_TWIG = r"get(?:Filters|Functions|Tests|Operators|\w+Parsers|NodeVisitors|LastModified)"

_ELOQUENT = r"Illuminate\.Database\.Eloquent\."
MODELS = rf"""
    {_ELOQUENT}(?:Model|SoftDeletes|\w*Prunable|Concerns\.\w+|Relations\.\w*Pivot|Factories\.HasFactory|HasBuilder)
    Illuminate\.Foundation\.Auth\.(?:User|Access\.Authorizable) Illuminate\.Notifications\.Notifiable
    Illuminate\.(?:Contracts\.)?Auth\.(?:\w+\.)?(?:Authenticatable|Authorizable|CanResetPassword|MustVerifyEmail)
    Illuminate\.Contracts\.Translation\.HasLocalePreference Laravel\.(?:Sanctum|Passport)\.HasApiTokens
    Laravel\.Scout\.Searchable Laravel\.Fortify\.TwoFactorAuthenticatable Laravel\.Cashier\.Billable
"""
PLAIN = r"""
    (?:Runtime|Logic|InvalidArgument|Domain|UnexpectedValue|OutOfBounds|Error)?Exception Error stdClass Stringable
    JsonSerializable Throwable Illuminate\.Contracts\.Support\.Arrayable Illuminate\.Support\.Traits\.\w+
    Illuminate\.(?:Contracts\.Queue\.Should\w+|Queue\.(?:InteractsWithQueue|SerializesModels)|Bus\.(?:Queue|Batch)able)
    Illuminate\.Foundation\.(?:(?:Bus|Events)\.Dispatch(?:able|esJobs)|Queue\.Queueable)
    Illuminate\.Broadcasting\.InteractsWith\w+ Illuminate\.Contracts\.Broadcasting\.ShouldBroadcast\w*
    Illuminate\.Auth\.Access\.HandlesAuthorization
"""
CONTROLLERS = r"""
    Illuminate\.Routing\.Controller(?:s\.HasMiddleware)? Illuminate\.Foundation\.Auth\.Access\.AuthorizesRequests
    Illuminate\.Foundation\.Validation\.ValidatesRequests Symfony\.Bundle\.FrameworkBundle\.Controller\.\w+
"""
REQUESTS = r"Illuminate\.Foundation\.Http\.FormRequest"
MESSAGES = r"Illuminate\.(?:Mail\.Mailable|Notifications\.Notification)"
REPOSITORIES = r"Doctrine\.(?:ORM\.|Bundle\.DoctrineBundle\.Repository\.Service)EntityRepository"
USERS = r"Symfony\.Component\.Security\.Core\.User\.(?:PasswordAuthenticated)?UserInterface"

# By the listing of the bases that call them.
BY_BASE = {
    PLAIN: "",
    MODELS: OF_MODELS,
    CONTROLLERS: OF_CONTROLLERS,
    REQUESTS: OF_REQUESTS,
    MESSAGES: OF_MESSAGES,
    r"Illuminate\.Console\.Command Symfony\.Component\.Console\.Command\.Command": OF_COMMANDS,
    r"Illuminate\.Http\.Resources\.Json\.(?:JsonResource|ResourceCollection)": OF_RESOURCES,
    r"Illuminate\.(?:Support\.|Foundation\.Support\.Providers\.\w+)ServiceProvider": OF_PROVIDERS,
    REPOSITORIES: r"find(?:All|By|OneBy)? count matching createQueryBuilder",
    USERS: r"get(?:Roles|Password|Salt|Username|UserIdentifier) eraseCredentials",
    r"Symfony\.Component\.EventDispatcher\.EventSubscriberInterface": "getSubscribedEvents",
    r"Symfony\.Component\.Security\.Core\.Authorization\.Voter\.Voter": r"supports\w* vote(?:OnAttribute)?",
    r"Symfony\.Component\.Form\.AbstractType": OF_FORMS,
    r"Twig\.Extension\.AbstractExtension": OF_TWIG,
    "Countable IteratorAggregate ArrayAccess Iterator": r"count getIterator offset\w+ current key next rewind valid",
}
# No framework searches for the classes that have only these.
NOT_SEARCHED = f"{PLAIN} {MODELS} {CONTROLLERS} {REQUESTS} {MESSAGES} Countable IteratorAggregate ArrayAccess Iterator"
