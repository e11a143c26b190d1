"""Settings, from the environment or a `.env` file."""

from typing import Annotated, Any, Self

from platformdirs import user_data_path
from pydantic import Field, SecretStr, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from core.errors import InputError

NO_TOKEN = (
    "DISCORD_TOKEN is not set. Make an application at https://discord.com/developers/applications, "
    "press Reset Token under Bot, and put DISCORD_TOKEN=... in a file called .env."
)


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="KIBITZ_", env_file=".env", env_file_encoding="utf-8-sig", extra="ignore"
    )

    token: SecretStr = Field(SecretStr(""), validation_alias="DISCORD_TOKEN")
    database: str = Field(default_factory=lambda: str(user_data_path("kibitz", False) / "kibitz.db"))
    guild: int | None = Field(None, gt=0)
    workers: int = Field(2, ge=2, le=64)
    shard_count: int | None = Field(None, ge=1)
    shard_ids: Annotated[list[int] | None, NoDecode] = None

    @model_validator(mode="before")
    @classmethod
    def _blank_is_unset(cls, values: dict[str, Any]) -> dict[str, Any]:
        stripped = {
            name: value.strip() if isinstance(value, str) else value for name, value in values.items()
        }
        return {name: value for name, value in stripped.items() if value != ""}

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _split_at_commas(cls, value: Any) -> Any:
        return value.strip("[]").replace(",", " ").split() if isinstance(value, str) else value

    @model_validator(mode="after")
    def _shards_exist(self) -> Self:
        if self.shard_ids and not all(0 <= shard < (self.shard_count or 0) for shard in self.shard_ids):
            raise ValueError(
                "KIBITZ_SHARD_IDS needs KIBITZ_SHARD_COUNT, and each id must be below that count"
            )
        return self


def load_settings() -> Settings:
    try:
        return Settings()
    except UnicodeDecodeError:
        raise InputError(".env cannot be read. Save it as UTF-8.") from None
    except ValidationError as error:
        fault = error.errors()[0]
        name = f"KIBITZ_{fault['loc'][0]}: ".upper() if fault["loc"] else ""
        raise InputError(f"{name}{fault['msg'].removeprefix('Value error, ')}.") from None
