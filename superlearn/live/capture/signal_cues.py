"""The phrases that `signals` looks for. A space at either end marks the edge of a word, and `|` that of a clause."""

from __future__ import annotations


def _cues(*lists: str) -> list[str]:
    return ",".join(lists).split(",")


# Words that can stand before the real opening of a clause.
FILLERS = frozenset(
    _cues(
        "please,pls,plz,just,ok,okay,yes,yeah,yep,oh,hmm,ugh,also,and,but,so,actually,btw,only,let's,lets",
        "por,favor,y,e,pero,mas,mejor,пожалуйста,и,но",
    )
)
HARMLESS = _cues(
    "never mind,don't know,dont know,don't see,don't think,don't understand,don't worry,don't remember,i remember",
    "never seen,never worked,never got,never get,always get,always the,always fails,always returns,can't remember",
    " this should , use this , use these , use that ,is it possible,we use it ,not working,no errors",
    "no idea,no problem,no worries,should i ,what should,should we ,how should",
)
ONE_OFF = _cues("this once,this time,for now,esta vez,essa vez,этот раз,这次,這次,今回")
STRONG = _cues(
    "| always ,| never , we always , we never , you always , should always use , you should always , you should never ",
    " we should always , we should never , must always , must never ",
    "don't ever ,do not ever ,| from now on , from now on |",
    "| going forward ,| remember that ,| remember this ,| remember |,| remember we , remember this |, remember that |",
    "| no | use ,| no | we ,| no use ,| no | don't use , i told you to ",
    " i told you not , how many times ,| stop using ",
    "| we don't use ,| we use , to claude.md, to agents.md, your memory ",
    "| siempre ,| nunca ,| sempre ,| recuerda que , de ahora en adelante , a partir de ahora ,| no | usa ",
    "| lembre-se , de agora em diante , a partir de agora ,| não | use ,| всегда ,| никогда ,запомни,| нет | использ",
    "记住,記住,以后都,以后不要,从现在开始,永远不要,今後は,これからは,覚えておいて,必ず,絶対に,ではなく,じゃなく",
)
WEAK = _cues(
    " always , never , remember, memori, from now , from here on , forward |, henceforth ",
    " in future ,| in the future , for the future , future sessions , the future |",
    " next time ,| whenever you ,| every time you ,| each time you , in mind , a rule , rule |, cursor rule",
    " rule is , general principle , convention, a mental note ,| make a note , note to self ,claude.md,agents.md",
    "gemini.md,claude md, to memory , no circumstance, how we do ,copilot-instructions,cursorrules, your notes ",
    " your instructions , a habit , the rules so ,| use ,| don't ,| dont ,| do not ,| avoid ,| stop , prefer",
    "| stick , supposed to , without asking , we use , we don't use , we must , we only , i don't want ",
    " i dont want , i do not want , i don't like , i dont like , i do not like , i hate , dislike , can't stand ",
    " fan of , i'd rather , told you ,| i said , i thought we , didn't we , you keep , you forgot , can we not ",
    " let's not , to avoid , not allowed , are banned , ground truth , source of truth , is protected , manager is ",
    " default branch , this project uses , this repo uses ,| answer in ,| reply in ,| respond in , your answers ",
    " not support , reminder , please not , you not ,| whenever , as i mentioned ",
    " future reference , off limits , alone |, is allowed , can use it , rules file , a memory , new memory ",
    " time you , everytime , skill to , skill so , agent instructions , project instructions , guidelines ",
    " this repo , this project , this codebase , we don't want , we dont want , we don't support , by default ",
    " to support , standing , the rules that , in the rules , reme, i'm on windows , want to ban , when i say ",
    " where possible , stay out of , ever |, we should not , we shouldn't , we dont use , we dont do , we don't do ",
    " in general , as usual , across the board , exceptions |, i'm on , we rely , i expect , not with , is hard dep",
    " whenever you , whenever i ask , a path rule , future you , only ever , need to keep , need to treat ",
    " answer me in , this machine ,| when debugging , built from , reference implementation , should keep , a lesson ",
    " pnpm not ,` not `, uv not , breaking changes are ,| no more ,不想要",
    # Spanish and Portuguese.
    " siempre , nunca , jamás , recuerd, recuérd, acuérdate ,| usa ",
    "| utiliza , usamos , utilizamos , prefiero , en vez d",
    " en lugar de , debes , debemos , deben , hay que , tienes que ",
    "| evita ,| deja de , próxima vez , adelante ,| respond",
    " sempre , jamais , lembr,| não ,| nao , prefiro , em vez d",
    " invés , devem, deve ,| evite ,| pare de , daqui ",
    # Russian, Chinese and Japanese.
    "всегда,никогда,помни,использу,| не ,нельзя,вместо,предпочита",
    "не люблю,впредь,отныне,дальнейшем,следующий раз,отвечай",
    "должн,хватит,перестань,избегай,на будущее,不要,别用,別用,别再,禁止",
    "不能用,不准,避免,必须,必須,应该用,應該用,以后,以後,今后,下次,永远,永遠,始终,一律",
    "统一,統一,每次,千万,而不是,使用,| 用,改用,请用,们用,目用,都用,都要,喜欢,不需要,用中文",
    "用英文,一直都,使って,使わな,使う,使い,ないで,常に,いつも,毎回,今後,次から",
    "次回,覚えて,こと|,こと |,ように,やめて,語で,代わりに,決して",
)
# Too common by themselves. They count in a short prompt, or in a clause that also has a word of WORK.
COMMON = _cues(
    " use ,| utilize , stop , tests first , using ,| no ,| not , not in , should not , don't , dont , avoid ",
    " instead , rather ,s should, we should, you should, code should, shouldn't , must,s need to , you need to ",
    " needs to , has to , have to , can't , make sure you, make sure we, make sure to , make sure that ",
    " make sure all , make sure our , ensure , keep , follow, only when , when i ask , only commit ,| all , in all ",
    " for all , every,| each ,| any , ever , possible , before , after each , after every , after merg, when you ",
    " if you , unless , whenever , live , go in , go against , belong , required , deprecated , generated ",
    " no longer , no need , i like , why are you , why aren't , why did, you not ,| put ,| write , tests with ",
    " run with , it with ,| sign , we switched , we moved , we migrated , we're on ",
)
WORK = _cues(
    " test, commit, push, merg, branch, pr , prs , lint, code, import, export, type, class, function, component",
    " comment, doc, dependenc, script, mock, stub, migration, main , master , name, naming, endpoint, convention",
    " librar, log, helper, constant, config, env, pnpm, npm, uv , pip , bun , git , gh , python, emoji, format",
    " fallback, exception, english, quer, task ",
)
