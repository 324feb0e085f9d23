"""Where projects keep their translations. Queries import this, so it loads no rule."""

from graphkeep.core.text import word_set

TRANSLATION_FOLDERS = word_set(
    """lang langs language languages locale locales _locales i18n l10n intl nls translation translations localization
    localizations localisation"""
)
