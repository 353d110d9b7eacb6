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
    " this should ,is it possible,we use it ,not working,no errors",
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
    # Standing words.
    " always , never , ever , remember, memori, from now , from here on , forward |, henceforth , future , next time ",
    " whenever , every , each time , any time , anytime , everywhere , anywhere ",
    " where possible , as possible , in mind , forget, forgot ",
    " a rule , rule |, rules |, cursor rule, the rules , rule of , convention",
    " policy , a note , a mental note , note to self ",
    "claude.md,agents.md,gemini.md,claude md, memory |",
    " to memory , in memory , no circumstance, how we do , what we always ",
    "copilot-instructions,cursorrules, your notes ",
    # Orders and bans.
    "| use , using | ,| don't ,| dont ,| do not , and don't , and do not , but don't , but do not , but use , and use ",
    " avoid , stop , quit , instead of , instead |, rather ,| not ,| no , prefer,| keep ,| stick ,| follow , ensure ",
    " we should , you should ,s should , code should , should always , should never , should only ,| all ,| each ",
    " shouldn't , must , mustn't , supposed to , allowed ,| before ,| after ,| when you ,| when writing ",
    " before commit, before push, before you , before merg,| answer ,| reply ,| respond ,| speak ,| talk ,| to run ",
    "| to build ,| to avoid ,| to test ,| to deploy ,| to install ,| to lint ,| to start , without asking , unless ",
    # Facts, tastes and complaints.
    " we use , we're using , we are using , we were using , we don't , we dont , we do not , we only , we're not ",
    " we are not , we aren't , we're on , no longer , we keep , we put , we write , we name , we follow , we switched ",
    " we moved , we migrated , we've switched , we've moved ",
    " we've migrated , uses , live in , live under , live next ",
    " go in , go under , go next , belong , default branch , base branch , manager is ",
    " deprecated |, generated |, in this repo, in this project ",
    " i don't want , i dont want , i do not want , i don't like ",
    " i dont like , i do not like , i like , i hate , dislike ",
    " can't stand , fan of , told you , i said , i thought we , didn't we ",
    " you keep , why are you , why aren't , why did you ",
    " why didn't you , why don't you , can we not , you not , should've , i want all ",
    " pnpm , uv , before adding , when i ask , when i say , if i ask ",
    " has to , you have to , we have to , need to be , no need ",
    " are required , banned , forbidden , mandatory ,| if you , you can't , let's not , not commit , go against ",
    " comments in , tests first , more concise , a habit , run with ",
    " tests with , you need to , don't need , dont need ",
    " make sure you , make sure to , make sure we, make sure all , make sure our , make sure every, make sure that ",
    # Spanish and Portuguese.
    " siempre , nunca , jamás , recuerd, recuérd, acuérdate ,| usa ",
    "| utiliza , usamos , utilizamos , prefiero , en vez d",
    " en lugar de , debes , debemos , deben , hay que , tienes que ",
    "| evita ,| deja de , próxima vez , adelante ,| respond",
    " sempre , jamais , lembr,| utilize ,| não ,| nao , prefiro , em vez d",
    " invés , devem, deve ,| evite ,| pare de , daqui ",
    # Russian, Chinese and Japanese.
    "всегда,никогда,помни,использу,| не ,нельзя,вместо,предпочита",
    "не люблю,впредь,отныне,дальнейшем,следующий раз,отвечай",
    "должн,хватит,перестань,избегай,на будущее,不要,别用,別用,别再,禁止",
    "不能用,不准,避免,必须,必須,应该,應該,以后,以後,今后,下次,永远,永遠,始终,一律",
    "统一,統一,每次,千万,而不是,使用,| 用,改用,请用,们用,目用,都用,都要,喜欢,不需要,用中文",
    "用英文,一直都,使って,使わな,使う,使い,ないで,常に,いつも,毎回,今後,次から",
    "次回,覚えて,こと|,こと |,ように,やめて,語で,代わりに,決して",
)
# In a long prompt these are too common to mean anything.
WEAK_IF_SHORT = _cues(" use , not , should , make sure , instead ")
