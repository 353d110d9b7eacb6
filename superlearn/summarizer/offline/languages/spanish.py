"""Spanish."""

from superlearn.summarizer.offline.grammar import Language, Needs, pattern, shape, words

_FROM_NOW = r"de ahora en adelante|a partir de ahora|desde ahora|en adelante|la pr[oó]xima vez"
_USE = r"(?:us[aáe]|usar|utili[zc][aáe]r?)"
_VERB = (
    rf"(?:{_USE}|ejecut[ae]r?|corr[ea]r?|escrib[ea]|ha(?:z|cer)|pon|a[nñ]ade|agrega|crea|mant[eé]n|pregunta(?:me)?"
    r"|preg[uú]ntame|responde|revisa|sigue|incluye|actualiza|evita|guarda|verifica)\b"
)
_MUST = r"(?:debes|debemos|tienes que|hay que)"

SPANISH = Language(
    shapes=(
        shape(
            "a request to remember",
            "rule",
            Needs.NOTHING,
            r"(?:recuerda|record[aá]|acu[eé]rdate de)(?: que|(?: esto)?[:,]) ",
            r".{0,20}(?:claude|agents)\.md(?: que|:) ",
            say="",
        ),
        shape(
            "always or never",
            "rule",
            Needs.NO_PRODUCT,
            rf"siempre (?:{_VERB}|{_MUST}|usamos|hacemos)|(?:{_VERB}|{_MUST}) siempre",
            r"(?:nunca|jam[aá]s) (?:me )?(?:\w+[ae]s|usamos|hacemos|usar|hacer)\b|no \w+[ae]s (?:nunca|jam[aá]s)",
        ),
        shape(
            "a way to talk",
            "correction",
            Needs.NOTHING,
            r"(?:resp[oó]nde|h[aá]bla|cont[eé]sta)(?:me)? en (?:espa[nñ]ol|castellano|ingl[eé]s)",
        ),
        shape(
            "a project fact",
            "correction",
            Needs.HABIT,
            r"(?:aqu[ií] |en este \w+ |nosotros )?(?:no |solo )?(?:usamos|utilizamos) ",
        ),
        shape("a prohibition", "correction", Needs.NO_PRODUCT, r"(?:no (?:uses|utilices)|deja de usar) (?!el |la |un)"),
        shape("a prohibition", "correction", Needs.HABIT, r"no (?!es\b|tienes|puedes|sabes)\w+[ae]s |evita |deja de "),
        shape("a preference", "correction", Needs.HABIT, r"prefiero |no me gustan? |no quiero "),
        shape("a choice of tool", "correction", Needs.HABIT, rf"(?:{_MUST} )?{_USE} "),
        shape(
            "we should",
            "correction",
            Needs.BREADTH,
            rf"{_MUST} |tod[oa]s .{{3,40}} deben |(?:ejecuta|escribe|pon|mant[eé]n) ",
        ),
        shape("a standing order", "correction", Needs.MARKER, _VERB, _MUST, r"no \w+[ae]s "),
    ),
    lead_in=pattern(
        r"(?:no|s[ií]|vale|ok|bueno|espera|oye|ojo)[,.:!]+ ?|¡",
        rf"(?:por favor|y|pero|adem[aá]s|tambi[eé]n|mejor|{_FROM_NOW})\b[ ,:]*",
    ),
    reminder=pattern(r"recuerda(?: que|[:,]) "),
    objection=pattern(r"no[,.!]"),
    standing=words(_FROM_NOW),
    one_off=words(
        r"esta vez|por ahora|de momento|por el momento|hoy|todav[ií]a|a[uú]n|temporalmente|en este caso|ahora mismo"
    ),
    not_a_rule=pattern(r"no te preocupes|nunca (?:es|antes|m[aá]s|has|las|les)\b|no (?:cambies|toques|hagas) nada"),
    question=pattern(r"¿|por qu[eé]\b|c[oó]mo\b"),
    hearsay=words(r"dice|dijo|seg[uú]n|quiz[aá]s?|tal vez|por ejemplo"),
    pointing=words(r"es[ts]?[oa]s?(?! base)|est?e(?! (?:proyecto|repo\w*))|ah[ií]"),
    condition=words(r"cuando|antes de|despu[eé]s de|cada vez que|si|^(?:en|para)"),
    reason=pattern(r",? (?:porque|ya que|puesto que) "),
    task=pattern(r"(?:,| y) (?:ahora|contin[uú]a|arr[eé]glalo)\b|,? (?:por favor|gracias)[.!]*$"),
    contrast=words(r"en (?:vez|lugar) de|(?<=, )no|y no|nunca"),
    general=words(
        r"tod[oa]s l[oa]s|cada|siempre|nunca|directamente|en este (?:proyecto|repo\w*)"
        r"|sin (?:preguntar\w*|permiso)|antes de"
    ),
    craft=words(
        r"comentarios|punto y coma|comillas \w+|tabulaciones|sangr[ií]a"
        r"|mensajes de commit|(?:a|en) (?:main|master)|migraciones|secretos"
    ),
    work=words(
        r"pruebas?|ramas?|c[oó]digo|archivos|funciones|variables|dependencias|documentaci[oó]n|cambios|comandos?|tipos"
    ),
    product=words(r"bot[oó]n|botones|p[aá]gina|pantalla|usuarios?|mostrar|muestr\w+|clic|men[uú]|[ií]cono|ventana"),
    keep_this=pattern(r"\b(?:recuerda es[t]?o|recu[eé]rdalo)[.!]*$"),
    agreement=pattern(
        r"(?:s[ií]|exacto|correcto)[,. ]*(?:siempre lo hacemos as[ií]"
        r"|hazlo siempre as[ií]|as[ií] lo hacemos siempre)[.!]*$"
    ),
    instead_of="{action} en lugar de {rival}",
)
