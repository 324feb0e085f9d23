"""What is known of Python's distributions without installing them. A `*` stands for any part of a name."""

from graphkeep.core.text import word_set
from graphkeep.languages.dependencies import Companions


def _by_name(table: str) -> dict[str, str]:
    pairs = (pair.partition("=") for pair in table.split())
    return {name: values.replace(",", " ") for name, _, values in pairs}


IMPORT_NAMES = _by_name(
    """
    apache-airflow=airflow argon2-cffi=argon2 attrs=attr beautifulsoup4=bs4 biopython=Bio cassandra-driver=cassandra
    discord-py=discord django-crispy-forms=crispy_forms django-oauth-toolkit=oauth2_provider dnspython=dns
    djangorestframework=rest_framework djangorestframework-simplejwt=rest_framework_simplejwt factory-boy=factory
    faiss-cpu=faiss ffmpeg-python=ffmpeg fpdf2=fpdf gitpython=git google-api-python-client=googleapiclient,apiclient
    google-auth=google.auth,google.oauth2 google-genai=google.genai grpcio=grpc grpcio-tools=grpc_tools
    kafka-python=kafka markdown-it-py=markdown_it matplotlib=mpl_toolkits,pylab msgpack-python=msgpack
    mysql-connector-python=mysql mysqlclient=MySQLdb opencv-contrib-python=cv2 opencv-contrib-python-headless=cv2
    opencv-python=cv2 opencv-python-headless=cv2 paho-mqtt=paho pdfminer-six=pdfminer pillow=PIL
    protobuf=google.protobuf pycairo=cairo pycryptodome=Crypto pycryptodomex=Cryptodome pygithub=github pygobject=gi
    pyjwt=jwt pymongo=bson,gridfs pymupdf=fitz pynacl=nacl pyopenssl=OpenSSL pyserial=serial pysocks=socks
    pytelegrambotapi=telebot pyusb=usb python-dateutil=dateutil python-docx=docx python-dotenv=dotenv python-jose=jose
    python-magic=magic python-pptx=pptx python-slugify=slugify python-telegram-bot=telegram pywavelets=pywt pyyaml=yaml
    pyzmq=zmq ruamel-yaml=ruamel scikit-image=skimage scikit-learn=sklearn setuptools=pkg_resources,distutils
    social-auth-app-django=social_django social-auth-core=social_core tortoise-orm=tortoise vcrpy=vcr
    websocket-client=websocket wxpython=wx z3-solver=z3
    """
)

# The words by which a setting or a database's address chooses one.
SHORT_NAMES = _by_name(
    """
    psycopg=postgres,postgresql,postgis psycopg2=postgres,postgresql,postgis psycopg-binary=postgres,postgresql
    psycopg2-binary=postgres,postgresql,postgis mysqlclient=mysql,mariadb pymysql=mysql,mariadb pyodbc=mssql
    oracledb=oracle cx-oracle=oracle pymemcache=memcached pylibmc=memcached python-memcached=memcached
    """
)

# Only an import uses one of these, so a word that happens to be its name shows nothing.
LIBRARIES = """
    aiofiles aiohttp anthropic appdirs arrow attrs backoff beautifulsoup4 bleach boltons boto3 cachetools cattrs click
    colorama dacite dataclasses-json dateparser deepdiff docopt emoji factory-boy faker feedparser fire freezegun funcy
    fuzzywuzzy geopy gitpython html2text httpx humanize inflect inflection jinja2 jsonschema loguru markdown markdownify
    marshmallow matplotlib mock more-itertools natsort networkx nltk numpy openai opencv-python opencv-python-headless
    openpyxl orjson pandas paramiko passlib pendulum pillow plotly polars prettytable psutil pydantic pydantic-settings
    pydash pygithub pyjwt pypdf pypdf2 pyperclip python-dateutil python-docx python-dotenv python-jose python-slugify
    pytz pyyaml qrcode rapidfuzz regex reportlab requests responses retry retrying rich schedule scikit-learn scipy
    seaborn selenium shortuuid simplejson sortedcontainers statsmodels stripe structlog sympy tabulate tenacity
    termcolor toml toolz tqdm twilio typer ujson unidecode validators xmltodict
"""

# People list these to choose the version of what another package brings.
BROUGHT_ALONG = """
    aiosignal amqp annotated-types anyio asgiref billiard blinker botocore certifi cffi chardet charset-normalizer
    contourpy cryptography cycler distlib filelock frozenlist greenlet h11 httpcore idna importlib-* iniconfig
    itsdangerous jmespath kiwisolver kombu mako markupsafe mdurl multidict packaging pluggy protobuf pyasn1* pycparser
    pydantic-core pygments pyopenssl pyparsing s3transfer six sniffio soupsieve sqlparse starlette typing-extensions
    tzdata urllib3 vine wcwidth werkzeug wrapt yarl zipp zope-*
"""

# The same, in a project that lists such ones. Any other imports them itself.
OFTEN_BROUGHT_ALONG = "attrs cachetools click colorama jinja2 python-dateutil pytz pyyaml"

# Imports that no unknown distribution can be the source of.
KNOWN_MODULES = f"""
    {BROUGHT_ALONG} {LIBRARIES} -* azure bs4 dateutil django dotenv google jwt opentelemetry pil pkg-resources pytest
    setuptools sqlalchemy yaml
"""

PLUGIN_WORDS = word_set("backend binary cli driver lint linter plugin plugins stubs theme types typeshed")

# Tools, servers, and what they and the standard library load by themselves.
TOOLS = """
    alembic autoflake autopep8 awscli bandit basedpyright black brotli* build bump* codecov codespell commitizen
    coverage* coveralls cython daphne debugpy deptry diff-cover djlint docutils eventlet flake8* flit* flower furo
    gevent granian graphkeep grpcio-tools gunicorn hatch* hiredis honcho httptools hypercorn import-linter invoke ipdb
    ipykernel ipython ipywidgets isort jupyter* maturin mkdocs* mypy* myst-* nb* nose* notebook nox nvidia-* pdbpp pdm*
    pdoc* pep8* pip pip-* poethepoet poetry* pre-commit* prek pudb py-spy pycodestyle pydocstyle pyflakes pyinstaller
    pylint* pyrefly pyright pysocks pytest* pyupgrade pywin32 ruff safety setproctitle setuptools* sphinx* supervisor
    towncrier tox* twine ty uv uvicorn* uvloop uwsgi virtualenv vulture waitress watchdog watchfiles wheel yamllint yapf
    zstandard opentelemetry-* *-stubs
"""

INTERACTIVE = "jupyter* ipykernel notebook marimo"

COMPANIONS = Companions(
    """
    python-multipart email-validator jinja2 itsdangerous httpx aiofiles orjson ujson websockets wsproto: fastapi
        starlette
    email-validator phonenumbers pycountry: pydantic* wtforms flask-wtf django-phonenumber-field
    python-dotenv: flask pydantic* uvicorn fastapi litestar
    psycopg* pg8000 asyncpg aiosqlite aiomysql asyncmy mysqlclient pymysql mysql-connector* pyodbc pymssql oracledb
        cx-oracle: django *sqlalchemy* sqlmodel alembic databases peewee tortoise-orm pandas
    pillow argon2-cffi bcrypt pymemcache pylibmc redis pytz jinja2 docutils tblib: django
    pyyaml markdown uritemplate inflection coreapi: djangorestframework
    bcrypt argon2-cffi: passlib pwdlib flask-security*
    pillow: qrcode reportlab matplotlib imageio torchvision transformers pytesseract *-image* *thumbnail*
    lxml html5lib: beautifulsoup4 bs4 pandas openpyxl
    openpyxl xlrd xlwt xlsxwriter odfpy pyxlsb python-calamine pyarrow fastparquet fastexcel tables tabulate numexpr
        bottleneck s3fs gcsfs fsspec jinja2 matplotlib scipy: pandas polars geopandas tablib dask xarray
    numpy: pandas scipy torch* tensorflow* opencv-* scikit-* matplotlib
    pandas kaleido statsmodels: plotly
    redis msgpack boto3 pycurl: celery* kombu dramatiq huey rq flask-caching flask-limiter flask-session django-storages
    h2 socksio: httpx
    aiodns: aiohttp
    dnspython: pymongo motor
    requests httpx: authlib google-auth django-allauth
    pyjwt: django-allauth
    torch* tensorflow* accelerate sentencepiece safetensors tiktoken einops bitsandbytes timm hf-*: transformers
        diffusers sentence-transformers keras
    openai anthropic tiktoken pypdf faiss-* chromadb unstructured beautifulsoup4 boto3: langchain* llama-index* litellm
    grpcio*: grpcio-tools protobuf
    pyqt* pyside*: matplotlib qtpy pyqtgraph
    python-levenshtein levenshtein: fuzzywuzzy thefuzz
    colorama rich: structlog typer
    psutil: pytest-xdist
    selenium: splinter pytest-splinter pytest-selenium dash
    click-*: celery
    numba resampy soundfile: librosa
    toml: coverage bandit
    """
)
