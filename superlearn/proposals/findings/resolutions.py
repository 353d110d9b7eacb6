"""Pairs findings with the rows that close them."""

from superlearn.proposals.findings.finding import Finding


class Resolutions:
    """Those of one category."""

    def __init__(self, rows: list[Finding]) -> None:
        self.rows = sorted((row for row in rows if row.type == "resolution"), key=lambda row: row.date)
        self._by_id = {row.resolves: row for row in self.rows if row.resolves}
        self._by_file = {row.file: row for row in self.rows if not row.resolves}
        self._fixes = {row.file: row for row in self.rows if row.action == "fixed"}
        self._cover = next((row for row in reversed(self.rows) if row.action == "covered"), None)

    def closing(self, finding: Finding) -> Finding | None:
        newest = self._by_file.get(finding.file)
        return self._by_id.get(finding.finding_id) or (newest if newest and newest.date >= finding.date else None)

    def outlived_by(self, finding: Finding) -> Finding | None:
        """The fix in the same file, or the cover anywhere, that this finding came after."""
        earlier = (self._cover, self._fixes.get(finding.file))
        return next((row for row in earlier if row and row.date < finding.date), None)
