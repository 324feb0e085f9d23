"""What is known of npm's packages without installing them. A `*` stands for any part of a name."""

from graphkeep.core.text import word_set
from graphkeep.languages.dependencies import Companions

# Only an import uses one of these, so a word that happens to be its name shows nothing.
LIBRARIES = """
    @aws-sdk/client-* @faker-js/faker @headlessui/* @heroicons/* @hookform/resolvers @radix-ui/react-* @reduxjs/toolkit
    @testing-library/react @testing-library/user-event @vue/test-utils adm-zip ajv archiver async axios
    axios-mock-adapter bcrypt bcryptjs big.js bignumber.js bluebird body-parser boxen bytes camelcase chai chalk chance
    cheerio chokidar class-variance-authority classnames clsx cmdk color colors commander compression cookie
    cookie-parser cors cron cross-fetch crypto-js csv-parse csv-parser d3 date-fns dayjs debug decimal.js deepmerge
    dompurify dotenv enzyme eventemitter3 execa express express-rate-limit express-session express-validator faker
    fast-deep-equal fast-glob file-saver form-data formik framer-motion fs-extra fuse.js glob globby got handlebars
    helmet highlight.js immer immutable inquirer is-even is-number is-odd isomorphic-fetch joi jose jotai jquery
    js-cookie js-yaml jsonwebtoken jszip jwt-decode kleur ky left-pad lodash lodash-es lodash.* lru-cache lucide-react
    luxon markdown-it marked md5 mime mime-types minimatch minimist mockdate moment moment-timezone morgan ms multer
    nanoid nock node-cache node-cron node-fetch nodemailer numeral open ora p-limit p-map p-queue p-retry papaparse
    picocolors pluralize prompts qrcode qs query-string ramda react-hook-form react-icons recharts remeda request semver
    sinon slugify sonner stripe superagent supertest swr tailwind-merge underscore uuid valibot validator winston xlsx
    xml2js yaml yargs yup zod zustand
"""

# A package with one of these in its name plugs into a tool, or is one.
PLUGIN_WORDS = word_set(
    """
    addon addons bin binary cli codegen compiler config configs darwin devtools eslint generator language linux lint
    loader plugin plugins polyfill polyfills preset presets reporter runtime schematics shim theme transformer tsconfig
    types typings webpack win
    """
)

# Tools, what they load by themselves, and what bundlers put in the place of Node's own modules.
TOOLS = """
    *-browserify *-prebuilt @angular-devkit/* @angular/* @astrojs/* @babel/* @biomejs/* @capacitor/* @changesets/*
    @commitlint/* @cspell/* @docusaurus/* @ember/* @expo/* @glimmer/* @iconify-json/* @iconify/json @img/* @medusajs/*
    @nativescript/* @next/* @nrwl/* @nuxt/* @nuxtjs/* @nx/* @parcel/* @playwright/* @react-native* @react-router/*
    @remix-run/* @rollup/* @rspack/* @semantic-release/* @storybook/* @strapi/* @stryker-mutator/* @sveltejs/* @swc/*
    @tailwindcss/* @typescript/* @vitest/* @vue/cli-* @wdio/* assert astro autoprefixer babel-* baseline-browser-mapping
    browserslist buffer bufferutil c8 caniuse-lite commitizen concurrently cordova-* core-js* cross-env cspell cypress
    cz-* depcheck dprint drizzle-kit electron electron-builder ember-* encoding esbuild* events expo expo-* gatsby*
    grunt* gulp* hexo* http-server husky jasmine* jest* jiti jsdoc karma* knip lefthook lerna less lightningcss* madge
    markdownlint* mocha netlify-* next ng-packagr node-addon-api node-gyp* node-sass nodemon np npm npm-check*
    npm-run-all* nuxt nx nyc oxfmt oxlint* parcel patch-package playwright* pm2 pnpm postcss* postinstall-postinstall
    prettier* prisma process publint punycode react-native* react-refresh react-scripts release-it rimraf rollup* sass
    sass-embedded semantic-release serve serverless* simple-git-hooks source-map-support standard* storybook strapi-*
    stylelint* stylus supabase svelte svelte-check tailwindcss terser ts-jest ts-node* tsconfig-paths tslib tslint* tsup
    tsx turbo typedoc* typescript* url utf-8-validate util vercel vite vitest vue vue-tsc wrangler yarn zone.js
"""

# These are loaded without being listed as peers, or by the code that a host generates.
COMPANIONS = Companions(
    """
    react react-dom: react* next @docusaurus/*
    sharp: next astro gatsby* @nuxt/image payload @strapi/* *image*
    reflect-metadata class-transformer class-validator: @nestjs/* @angular/* typeorm type-graphql inversify tsyringe
        routing-controllers class-*
    @nestjs/platform-* @fastify/static @apollo/server @as-integrations/* swagger-ui-express: @nestjs/*
    pg pg-* mysql mysql2 mariadb sqlite3 better-sqlite3 tedious mssql oracledb mongodb sql.js @libsql/client: knex
        sequelize* typeorm drizzle-* @mikro-orm/* @strapi/* @adonisjs/* objection bookshelf db-migrate* node-pg-migrate
        connect-pg-simple kysely* redbean-node
    redis ioredis: resumable-stream connect-redis rate-limit-redis @socket.io/redis-* @nestjs/microservices
    @prisma/client: prisma
    jquery: bootstrap* jquery-* jquery.* select2 datatables* slick-carousel
    moment: *daterange* *datetimepicker*
    graphql graphql-tag: *graphql* @apollo/* apollo-* urql @urql/* *relay*
    @mdx-js/* clsx prism-react-renderer: @docusaurus/* @next/mdx gatsby-plugin-mdx
    vue-router pinia vuex vue-i18n @vueuse/*: nuxt @nuxt/* quasar unplugin-auto-import
    pug ejs handlebars hbs: express koa-views @fastify/view @nestjs-modules/mailer consolidate vue handlebars-loader
    pino-pretty: *pino* fastify
    axios: orval @openapitools/* openapi-typescript-codegen @hey-api/* swagger-typescript-api
    protobufjs long google-protobuf @bufbuild/protobuf @grpc/*: *proto* *grpc* @bufbuild/*
    imagemin*: laravel-mix img-loader
    """
)

# For a host that no lock file describes.
PEERS = Companions(
    """
    react react-dom react-is prop-types: *-react */react* recharts styled-components
    rxjs @nestjs/websockets @nestjs/microservices: @nestjs/* @angular/*
    axios: *-axios axios-* */axios
    bull bullmq cache-manager mongoose passport typeorm sequelize: @nestjs/*
    @emotion/* styled-components: @mui/* @chakra-ui/* @mantine/* @emotion/* @strapi/* sanity theme-ui
    framer-motion: @chakra-ui/* @nextui-org/* @heroui/*
    @popperjs/core popper.js: bootstrap*
    date-fns dayjs luxon moment: *date*picker* @date-io/* react-dates @mantine/dates react-day-picker
    @testing-library/dom: @testing-library/*
    jsdom happy-dom canvas: vitest jest* jsdom pdfjs-dist
    @vue/test-utils: @nuxt/test-utils
    nodemailer: next-auth @auth/* @nestjs-modules/mailer
    zod: ai @ai-sdk/* @t3-oss/* @modelcontextprotocol/sdk
    marked: ngx-markdown
    pino-http: nestjs-pino
    ajv: ajv-*
    """
)

# With one of these, Markdown may import packages, and it is not read.
UNREAD_PAGES = "vitepress vuepress* @slidev/* mdsvex"
