"""Portuguese."""

from superlearn.summarizer.offline.grammar import Language, Needs, pattern, shape, words

_FROM_NOW = r"de agora em diante|a partir de agora|daqui (?:pra|para a?|em) ?(?:frente|diante)|(?:da|na) pr[oó]xima vez"
_USE = r"(?:us[ae]|usar|utiliz[ae]r?)"
_VERB = (
    rf"(?:{_USE}|execut[ae]r?|rod[ae]r?|escrev[ae]r?|fa[cç]a|fazer|coloque|adicione|crie|mantenha|pergunte|responda"
    r"|revise|siga|inclua|atualize|evite|salve|verifique|commite|comente|altere"
    r"|edite|modifique|mexa|apague|remova|suba|deixe|mencione)\b"
)
_MUST = r"(?:(?:voc[eê] )?deve|devemos|temos que|tem que)"

PORTUGUESE = Language(
    shapes=(
        shape(
            "a request to remember",
            "rule",
            Needs.NOTHING,
            r"lembr[ea](?:-se)?(?:(?: de)? que|(?: disso)?[:,]) ",
            r".{0,20}(?:claude|agents)\.md(?: que|:) ",
            say="",
        ),
        shape(
            "always or never",
            "rule",
            Needs.NO_PRODUCT,
            rf"(?:sempre|nunca|jamais) (?:me )?(?:{_VERB}|usamos|fazemos)|(?:{_VERB}|{_MUST}) sempre(?! que)",
        ),
        shape(
            "a way to talk",
            "correction",
            Needs.NOTHING,
            r"(?:me )?(?:responda|fale|converse)(?: comigo)? em (?:portugu[eê]s|ingl[eê]s)",
        ),
        shape(
            "a project fact",
            "correction",
            Needs.HABIT,
            r"(?:aqui |nes[ts]e \w+ |n[oó]s )?(?:n[aã]o |s[oó] )?(?:usamos|utilizamos|a gente usa) ",
        ),
        shape("a prohibition", "correction", Needs.NO_PRODUCT, r"(?:n[aã]o (?:use|utilize)|pare de usar) (?!o |a |um)"),
        shape("a prohibition", "correction", Needs.HABIT, rf"n[aã]o {_VERB}|evite |pare de "),
        shape("a preference", "correction", Needs.HABIT, r"(?:eu )?(?:prefiro|n[aã]o gosto de|n[aã]o quero) "),
        shape("a choice of tool", "correction", Needs.HABIT, rf"(?:{_MUST} )?{_USE} "),
        shape(
            "we should",
            "correction",
            Needs.BREADTH,
            rf"{_MUST} |tod[oa]s .{{3,40}} devem |(?:rode|escreva|coloque|mantenha) ",
        ),
        shape("a standing order", "correction", Needs.MARKER, rf"(?:n[aã]o )?{_VERB}", _MUST),
    ),
    lead_in=pattern(
        r"(?:n[aã]o|sim|ok|certo|espera|olha)[,.:!]+ ?", rf"(?:por favor|e|mas|tamb[eé]m|{_FROM_NOW})\b[ ,:]*"
    ),
    reminder=pattern(r"lembr[ea](?:-se)?(?:(?: de)? que| de|[:,]) "),
    objection=pattern(r"n[aã]o[,.!]"),
    standing=words(_FROM_NOW, "^sempre que(?= voc[eê]| for)"),
    one_off=words(r"(?:d?es[ts]a) vez|por (?:enquanto|agora|ora)|hoje|ainda|temporariamente|nes[ts]e caso|no momento"),
    not_a_rule=pattern(r"n[aã]o (?:se preocupe|precisa|(?:altere|fa[cç]a|mexa em) nada)"),
    question=pattern(r"por que\b|como\b|qual\b|ser[aá] que"),
    hearsay=words(r"diz|disse|segundo|talvez|por exemplo"),
    pointing=words(r"[dn]?is[st]o|[dn]?es[st][ea]s?(?! (?:projeto|repo\w*))|acima|a[ií]"),
    condition=words(r"quando|antes de|depois de|sempre que|toda vez que|^(?:se|em|para|nes[ts]e)"),
    reason=pattern(r",? (?:porque|pois|j[aá] que) "),
    task=pattern(r"(?:,| e) (?:agora|continue|corrija isso)\b|,? (?:por favor|obrigad[oa])[.!]*$"),
    contrast=words(r"(?:em vez|ao inv[eé]s|no lugar) d[eoa]|(?<=, )n[aã]o|e n[aã]o|nunca"),
    general=words(
        r"tod[oa]s [oa]s|cada|sempre|nunca|diret(?:o|amente)|nes[ts]e (?:projeto|repo\w*)"
        r"|sem (?:perguntar|permiss[aã]o)|antes de (?:commitar|fazer)"
    ),
    craft=words(
        r"coment[aá]rios|ponto e v[ií]rgula|aspas \w+|indenta[cç][aã]o"
        r"|mensagens de commit|n[ao] (?:main|master)|migra[cç][oõ]es|segredos"
    ),
    work=words(
        r"testes?|c[oó]digo|arquivos|fun[cç][oõ]es|vari[aá]veis|depend[eê]ncias"
        r"|documenta[cç][aã]o|altera[cç][oõ]es|comandos?|tipos"
    ),
    product=words(r"bot[aã]o|bot[oõ]es|p[aá]gina|tela|usu[aá]rios?|mostr\w+|exib\w+|clique|[ií]cone|janela|cor"),
    keep_this=pattern(r"\blembr[ea](?:-se)? dis[st]o[.!]*$"),
    agreement=pattern(
        r"(?:sim|isso|exato)[,. ]*(?:sempre fazemos assim|fa[cç]a sempre assim|sempre fa[cç]a assim)[.!]*$"
    ),
    instead_of="{action} em vez de {rival}",
)
