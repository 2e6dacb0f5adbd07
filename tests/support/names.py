"""Names that strain a layout."""

LONG_NAMES = [
    "Maximiliana Featherstonehaugh",
    "勅使河原さくらこおばあちゃん",
    "Bartholomew-Alexander",
    "ながいなまえのゆうたろうくん",
    "Wolfeschlegelsteinhausen",
    "長宗我部元親右衛門",
    "Christopher Montgomery",
    "アレクサンドリア・みどり",
    "Guðmundur Þórarinsson",
    "小鳥遊ひなた（いとこ）",
    "Oluwadamilola Adebayo",
    "武者小路実篤のおとうと",
]
