"""Russian."""

from superlearn.summarizer.offline.grammar import Language, Needs, pattern, shape, words

_FROM_NOW = r"впредь|отныне|в дальнейшем|с этого момента|на будущее|в следующий раз"
_VERB = r"(?:\w+(?:[аяуе]й|ши|ди|ри|ви|си|ти|ни|жи|[аеи][вт]ь|шь)(?:те|ся)?)\b"
_USE = r"(?:используй(?:те)?|юзай|пользуйся)"
_MUST = r"(?:нужно|надо|следует|ты должен)"

RUSSIAN = Language(
    shapes=(
        shape(
            "a request to remember",
            "rule",
            Needs.NOTHING,
            r"(?:запомни|помни)(?:те)?(?:,? что|(?: это)?[:,]) ",
            r".{0,20}(?:claude|agents)\.md(?:,? что|:) ",
            say="",
        ),
        shape(
            "always or never",
            "rule",
            Needs.NO_PRODUCT,
            rf"(?:мы )?(?:всегда|никогда(?: больше)? не) (?:{_VERB}|{_MUST}|используем|пишем)|{_VERB} всегда",
        ),
        shape(
            "a way to talk",
            "correction",
            Needs.NOTHING,
            r"(?:отвечай|говори|общайся)(?:те)?(?: мне| со мной)? (?:на русском|по-русски|на английском)",
        ),
        shape("a project fact", "correction", Needs.HABIT, r"(?:мы |у нас |в этом \w+ )+(?:не )?использу(?:ем|ется) "),
        shape("a prohibition", "correction", Needs.NO_PRODUCT, rf"не {_USE} |(?:хватит|перестань) использовать "),
        shape(
            "a prohibition",
            "correction",
            Needs.HABIT,
            rf"не (?:{_VERB}|надо|нужно) |нельзя |избегай |хватит |перестань ",
        ),
        shape("a preference", "correction", Needs.HABIT, r"(?:я )?(?:предпочитаю|не люблю|не хочу) |мне не нрав\w+ "),
        shape("a choice of tool", "correction", Needs.HABIT, rf"{_USE} |{_MUST} использовать "),
        shape(
            "we should",
            "correction",
            Needs.BREADTH,
            rf"{_MUST} |все .{{3,40}} должны |(?:запускай|пиши|клади|храни|делай) ",
        ),
        shape("a standing order", "correction", Needs.MARKER, rf"(?:не )?{_VERB}", _MUST),
    ),
    lead_in=pattern(
        r"(?:нет|да|ок|стоп|хорошо|подожди)[,.:!]+ ?", rf"(?:пожалуйста|и|но|а|ещ[её]|кстати|{_FROM_NOW})\b[ ,:]*"
    ),
    reminder=pattern(r"(?:запомни|помни)(?:те)?(?:,? что|[:,]) "),
    objection=pattern(r"(?:нет|стоп)[,.!]"),
    standing=words(_FROM_NOW),
    one_off=words(r"(?:в|на) этот раз|пока|сейчас|сегодня|временно|в этом случае|один раз"),
    not_a_rule=pattern(r"не (?:волнуйся|переживай|беспокойся|(?:меняй|трогай|делай) ничего)"),
    question=pattern(r"(?:почему|зачем|как|можно ли)\b"),
    hearsay=words(r"говорит|сказал|написано|может быть|возможно|например"),
    pointing=words(r"эт(?:о|от|у|и|а|ого|ом)(?! (?:проект|репо)\w*)|так|там|тут|выше"),
    condition=words(r"когда|перед|после|если|каждый раз|^(?:в|для|при)"),
    reason=pattern(r",? (?:потому что|так как|поскольку) |, (?=иначе)"),
    task=pattern(r"(?:,| и) (?:а )?(?:теперь|продолжай|исправь это)\b|,? (?:пожалуйста|спасибо)[.!]*$"),
    contrast=words(r"вместо|а не|(?<=, )не"),
    general=words(
        r"все|всех|везде|кажд\w+|всегда|никогда|напрямую|в этом (?:проекте|репо\w*)|без (?:спроса|разрешения)|перед"
    ),
    craft=words(
        r"комментари\w+|эмодзи|отступ\w+|кавычк\w+|мок\w{1,3}|хардкод\w*"
        r"|в (?:main|master|мастер)|миграци\w+|аннотаци\w+|секрет\w*"
    ),
    work=words(
        r"тест\w*|коммит\w*|ветк\w+|код\w?|файл\w+|функци\w+|переменн\w+"
        r"|зависимост\w+|документаци\w+|изменени\w+|команд\w+"
    ),
    product=words(r"кнопк\w+|страниц\w+|экран\w*|пользовател\w+|показыв\w+|отобража\w+|клик\w*|меню|иконк\w+|цвет\w*"),
    keep_this=pattern(r"\bзапомни(?:те)?(?: это)?[.!]*$"),
    agreement=pattern(r"(?:да|верно|именно)[,. ]*(?:мы )?всегда (?:так делаем|делаем так|делай так|так делай)[.!]*$"),
    instead_of="{action} вместо {rival}",
)
