import pytest

from pacenote.core.errors import BadInput
from pacenote.hosting.alerts.settings import parse_settings
from tests.alerting import PASSWORD

MAIL = f"mailtos://club:{PASSWORD}@mail.example.org?from=pacenote@example.org"
CHAT = f"json://127.0.0.1/{PASSWORD}"


def test_a_file_as_notepad_saves_it_is_read_and_shows_no_password():
    text = f'Mail = "{MAIL}"\r\nwait-seconds = "5"\r\n[channels]\r\n"Zoë’s club" = "{CHAT}"\r\n'
    settings = parse_settings(text.encode("utf-16"))
    assert (settings.mail.url, settings.wait_seconds) == (MAIL, 5)
    assert settings.channels["Zoë’s club"].url == CHAT
    assert PASSWORD not in repr(settings)


@pytest.mark.parametrize(
    ("text", "says"),
    [
        (f"mail = {MAIL}\n", "line 1, column 8: this is not TOML.*straight quotes"),
        (f'mail = "{MAIL}\n\n', "line 1.*not TOML"),
        (f"{MAIL}\n", "line 1.*not TOML"),
        (f'# Ours\nemail = "{MAIL}"', "line 2: the key 'email' is unknown. Write 'mail'"),
        (f'"{MAIL}" = "mail"', "a key is unknown"),
        (f'mail = "{MAIL}"\nMAIL = "{MAIL}"', "given twice"),
        (f'mail = ["{MAIL}"]', "line 1, mail: this is not a URL"),
        (f'mail = "{CHAT}"', "not a mailto"),
        (f'mail = "mailtos://club:{PASSWORD}@"', "no server or no sender"),
        (f'mail = "{MAIL}&bcc=spy@example.org"', "names recipients"),
        (f'mail = "{MAIL}&cc=spy@example.org"', "names recipients"),
        (f'mail = "{MAIL}&to=spy@example.org"', "names recipients"),
        (f'channels = "{CHAT}"', "channels: this is not a table"),
        (f'[channels]\nclub = "nonesuch://{PASSWORD}"', "line 2, channels, 'club': Apprise cannot"),
        (f'[channels]\nclub = "discord://{PASSWORD}"', "Apprise cannot use"),
        (f'[channels]\n"{CHAT}" = "club"', "named with a URL"),
        (f'[channels]\nmail = "{MAIL}"', "Move it above"),
        (f'[channels]\nclub = "{CHAT}"\nClub = "{CHAT}"', "line 2|line 3"),
        (f'mail = "{MAIL}"\nwait_seconds = "{PASSWORD}"', "line 2, wait_seconds.*whole number"),
        (f'mail = "{MAIL}"\nwait_seconds = -1', "whole number"),
        ("push = true", "line 1, push: this is not a table"),
        (f'[push]\ncontact = "{MAIL}"', "no email address as its contact"),
        (f'[push]\nmail = "{MAIL}"', "Move it above"),
        (f'[push]\ncontact = "a@example.org"\nservices = ["{CHAT}"]', "line 3.*host names"),
        ('[push]\ncontact = "a@example.org"\nservices = ["*.org"]', "host names"),
        ("wait_seconds = 3", "nowhere to send"),
    ],
)
def test_a_fault_is_named_without_the_password(text, says, server_log):
    with pytest.raises(BadInput, match=says) as caught:
        parse_settings(text.encode())
    assert PASSWORD not in str(caught.value) + server_log.getvalue()
