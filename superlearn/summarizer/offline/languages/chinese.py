"""Chinese, in simplified and traditional characters."""

from superlearn.summarizer.offline.grammar import Language, Needs, pattern, shape

_FROM_NOW = r"以[后後]都?|今[后後]|往[后後]|[从從][现現]在(?:开始|開始|起)|下次"
_DO_NOT = r"(?:不要|[别別](?![的人])|不[准许許]|禁止|不能|不得|勿|避免)"
_SCOPE = r"[^，,。]{0,14}?"

CHINESE = Language(
    shapes=(
        shape(
            "a request to remember",
            "rule",
            Needs.NOTHING,
            r"(?:[记記]住|牢[记記])(?:[，,：: ]+|(?=我|不要|[永总總]))",
            r".{0,8}(?:claude\.md|agents\.md|[记記][忆憶]).{0,8}[：:] ?",
            say="",
        ),
        shape(
            "always or never",
            "rule",
            Needs.WORK,
            rf"{_SCOPE}(?:永[远遠]|始[终終]|一律|[绝絕][对對]?不|千[万萬]|任何[时時]候"
            rf"|[总總]是(?:使用|用|先)|每次.{{0,16}}(?:都要|必[须須]|都得|先))",
        ),
        shape(
            "a way to talk",
            "correction",
            Needs.NOTHING,
            r"(?:使?用|[说說])(?:中文|英文|英[语語])(?:[跟和与]我|[来來])?(?:回[答复覆]|[对對][话話]|交流|[沟溝]通|$)",
        ),
        shape(
            "a project fact",
            "correction",
            Needs.HABIT,
            r"(?:我[们們]?|[这這]个?[项項]目|本[项項]目)(?:都|只|[统統]一|不)?(?:使用|用)",
        ),
        shape("a prohibition", "correction", Needs.NO_PRODUCT, rf"{_DO_NOT}[再在]?使?用"),
        shape("a prohibition", "correction", Needs.HABIT, rf"{_SCOPE}{_DO_NOT}"),
        shape(
            "a preference",
            "correction",
            Needs.HABIT,
            r"我(?:更|比[较較])?(?:不?喜[欢歡]|偏好|[习習][惯慣]|不想要|不需要)",
        ),
        shape(
            "a choice of tool",
            "correction",
            Needs.HABIT,
            r"(?:要[^，,。]{1,8}[请請].{0,12}?|[应應][该該]|要|改|只|[统統]一)?使?用",
        ),
        shape(
            "we should", "correction", Needs.BREADTH, rf"{_SCOPE}(?:必[须須]|[应應][该該]|都要|都放|[统統]一|一定要)"
        ),
        shape("a standing order", "correction", Needs.MARKER, r".{0,20}(?:要|用|[请請别別先都写寫])"),
    ),
    lead_in=pattern(
        r"(?:不是的?|不[对對]|不|[错錯]了|好的?|是的|[对對]|嗯|等等|注意)[，,。！!：: ]+",
        r"(?:[请請](?:你|注意)?|麻[烦煩]你?|另外|[还還]有|同[时時]|但是|可是"
        rf"|我希望你(?:可以)?|你(?=不要|[应應必别])|{_FROM_NOW})[，, ]*",
    ),
    reminder=pattern(r"(?:[记記][住得]|牢[记記])[，,：: ]*"),
    objection=pattern(r"(?:不是的?|不[对對]|不|[错錯]了)[，,。！! ]"),
    standing=pattern(rf"(?:^|(?<=[，, 你请請]))(?:{_FROM_NOW})(?!再|可能|[会會]|我)"),
    one_off=pattern(r"[这這]一?次|本次|[暂暫][时時]|先不|先[别別]|目前|今天|[临臨][时時]|[现現]在(?!开始|開始|起)"),
    not_a_rule=pattern(r"不用(?:了|管|[担擔]心)|用[户戶]|不要[紧緊]|.*(?:不要|不需要)修?改(?:其他|代[码碼])"),
    question=pattern(r".*(?:[吗嗎呢][。！]?$|[为為]什[么麼]|[为為]啥|怎[么麼]|如何|是否|是不是)"),
    hearsay=pattern(r"(?:文[档檔]|他|她|它)[说說]|[写寫][着著]|也[许許]|可能|比如|例如"),
    pointing=pattern(r"[这這那](?![个個]?(?:[项項]目|[仓倉][库庫]))[个個些里裡样樣种種两]|上面|下面|[刚剛]才"),
    condition=pattern(r"^(?:如果|[当當在]|每次).+|^.{2,20}(?:之?前|之?[后後]|的?[时時]候?)(?=[，,]|$)"),
    reason=pattern(r"[，, ]*因[为為]|[，, ]+(?=否[则則]|不然)"),
    task=pattern(
        r"[，, ]+(?:然[后後]|[现現]在|同[时時]|接下[来來])?(?:[请請]?[帮幫]我"
        r"|[继繼][续續]|重新|[让讓]我|你看看|你可以看)",
        r"[，,]同[时時]",
    ),
    contrast=pattern(r"而不是|而是|不要用|[别別]用|代替|替代|而非"),
    general=pattern(r"所有|全部|一律|[统統]一|每[次个個]|任何|都[要放用]|直接|[项項]目[里中裡]"),
    craft=pattern(
        r"注[释釋]|[缩縮][进進]|分[号號]|[单双單雙]引[号號]|命名|[驼駝]峰|硬[编編][码碼]|[写寫]死|表情|主分支"
        r"|提交信息|[类類]型(?:注解|提示)|[强強]制推送|英文|中文|修改 ?[测測][试試]|密[钥鑰]"
    ),
    work=pattern(
        r"[测測][试試]|提交|分支|代[码碼]|文件|目[录錄]|依[赖賴]|函[数數]|[变變]量|[构構]建"
        r"|[脚腳]本|文[档檔]|日[志誌]|命令|部署|推送|[数數][据據][库庫]"
    ),
    product=pattern(
        r"按[钮鈕]|[页頁]面|[显顯]示|[点點][击擊]|用[户戶]|[弹彈]窗|[颜顏]色"
        r"|菜[单單]|[图圖][标標]|界面|[绘繪]制|渲染|登[录錄]"
    ),
    keep_this=pattern(r"[记記]住(?:[这這](?:一?[点點]|[个個条條]))?了?[。！!]*$"),
    agreement=pattern(
        r"(?:[对對]|是的|没错|沒錯)[，,。 ]*(?:我[们們])?(?:一直|以[后後]"
        r"|[总總]是)都?是?[这這](?:样|樣|么|麼)做?的?[。！]*$"
    ),
    instead_of="{action}，不要用 {rival}",
)
