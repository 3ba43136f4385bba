"""The campaigns, for a drop-down."""

from grimsheet.encounters.campaign import Campaign
from grimsheet.library.listing import natural
from grimsheet_ui.state.editor import Editor
from grimsheet_ui.widgets.text import brief


def campaign_names(editor: Editor, game: str = "") -> dict[str, str]:
    """Returns the campaigns' titles by id, in alphabetical order. With `game`, it returns only that game's."""
    campaigns = sorted(editor.records.documents(Campaign).values(), key=lambda campaign: natural(campaign.title))
    return {campaign.id: brief(campaign.title, 200) for campaign in campaigns if game in ("", campaign.game)}
