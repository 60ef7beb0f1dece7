"""One way to speak to either database's driver. Importing a toolkit for it would double a command's time."""

from typing import Any, Literal

Dialect = Literal["sqlite", "postgresql+psycopg"]


class Connection:
    def __init__(self, driver: Any, dialect: Dialect) -> None:
        self.driver = driver
        self.dialect = dialect

    def run(self, statement: str, *values: object) -> list[Any]:
        """Each `?` in the statement stands for one of the values. Returns its rows, if it has any."""
        cursor = self.driver.execute(statement, values)
        return cursor.fetchall() if cursor.description else []

    def value(self, statement: str, *values: object) -> Any:
        rows = self.run(statement, *values)
        return rows[0][0] if rows else None

    def commit(self) -> None:
        self.driver.commit()

    def close(self) -> None:
        """What was not committed is rolled back."""
        self.driver.close()


def places(count: int) -> str:
    return f"({', '.join('?' * count)})"
