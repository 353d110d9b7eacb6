"""Japanese. The verb comes last, so shapes look at how a clause ends."""

from superlearn.summarizer.offline.grammar import Language, Needs, pattern, shape

_FROM_NOW = r"今後は?|これからは|次回?からは?|以後は?"
_END = r"(?:ください|下さい|ほしい(?:です)?|欲しい(?:です)?|くれ)?[ねよ]?(?:[。！!.、]|$)"
_ORDER = rf"(?:[てで]|こと|ように|しろ|するな|使え|使うな|禁止(?:です)?|べき(?:です)?|ましょう){_END}"
_DO_NOT = rf"(?:ないで|ないこと|ないように(?:して)?|禁止(?:です)?|やめて|[るう]な|避けて){_END}"

JAPANESE = Language(
    shapes=(
        shape("a request to remember", "rule", Needs.NOTHING, r"覚えて(?:おいて)?(?:ください)?[：:、] ?", say=""),
        shape("a request to remember", "rule", Needs.NOTHING, rf".{{6,}}(?:ことを?|と)覚えて(?:おいて)?{_END}"),
        shape(
            "always or never", "rule", Needs.NO_PRODUCT, rf".*(?:必ず|常に|いつも|絶対に?|決して|毎回|二度と).*{_ORDER}"
        ),
        shape("a way to talk", "correction", Needs.NOTHING, r"(?:日本語|英語)で(?:答え|回答|返答|返事|話し|応答)"),
        shape(
            "a project fact",
            "correction",
            Needs.HABIT,
            r"(?:この(?:プロジェクト|リポジトリ)|うち)で?は.*(?:使[いっうわ]|使用)",
        ),
        shape("a prohibition", "correction", Needs.NO_PRODUCT, r".+(?:使わないで|使用しないで|使うな|使用禁止)"),
        shape("a prohibition", "correction", Needs.HABIT, rf".+{_DO_NOT}"),
        shape(
            "a choice of tool",
            "correction",
            Needs.HABIT,
            rf".+(?:使って|使用して|使うこと|使え|使いましょう|使います|使う){_END}",
        ),
        shape("a general order", "correction", Needs.BREADTH, rf".+{_ORDER}"),
        shape("a standing order", "correction", Needs.MARKER, rf".+{_ORDER}"),
    ),
    lead_in=pattern(
        r"(?:いいえ|いえ|いや|違う|違います|ちがう|だめ|ダメ|はい|あと|それと|待って)よ?[、,。！! ]+",
        rf"(?:{_FROM_NOW})[、, ]*",
    ),
    reminder=pattern(r"覚えて(?:おいて)?(?:ください)?[：:、] ?"),
    objection=pattern(r"いいえ|いえ|いや|違う|違います|ちがう|だめ|ダメ"),
    standing=pattern(_FROM_NOW),
    one_off=pattern(r"今回|今は|今だけ|今日|一旦|いったん|とりあえず|ひとまず|一時的|まだ"),
    not_a_rule=pattern(r".*(?:気にしないで|心配しないで)"),
    question=pattern(r".*(?:ますか|ですか|のか|かな)[。]?$|なぜ|どうして"),
    hearsay=pattern(r"と書いて(?:あ|い)|と言って|によると|かもしれ|たぶん|例えば"),
    pointing=pattern(r"[こそあ]れ(?!から)|[こそ]の(?!プロジェクト|リポジトリ)|[こそ]こ|上記|さっき"),
    condition=pattern(r"^.{2,30}?(?:前に|後に|とき|時|場合|際)[はに]?(?=[、必常]|$)"),
    reason=pattern(r"^(?:なぜなら|理由は)、?"),
    task=pattern(r"、(?:それから|では|じゃあ)"),
    contrast=pattern(r"ではなく|じゃなく|の代わりに|でなく"),
    general=pattern(r"すべて|全て|全部|直接|勝手に|統一|前に|この(?:プロジェクト|リポジトリ)"),
    craft=pattern(
        r"コメント|インデント|セミコロン|絵文字|命名|型ヒント|型注釈|ハードコード|モック"
        r"|コミットメッセージ|強制プッシュ|main ?(?:に|へ|ブランチ)"
    ),
    work=pattern(
        r"テスト|コミット|ブランチ|コード|ファイル|関数|変数|ビルド|ドキュメント"
        r"|依存|プッシュ|マージ|ログ(?!イン)|コマンド"
    ),
    product=pattern(r"ボタン|画面|ページ|表示|クリック|ユーザー|色|メニュー|アイコン|ログイン"),
    keep_this=pattern(rf"^(?:[こそ]れ[をは]?)?覚えて(?:おいて)?{_END}"),
    agreement=pattern(
        r"(?:はい|そう(?:です)?|うん)[、。 ]*(?:いつも|常に|今後も)そ(?:う|のように)して(?:います|る|ください)?[。！]*$"
    ),
    instead_of="{rival}ではなく{action}",
)
