"""Every table, as a typed model. A change here needs a migration.

Statements are built from the models and run by `Transaction`. There is no ORM session, since `Store` begins and ends
transactions itself.
"""

from .base import Base as Base
from .base import db as db
from .base import metadata as metadata
from .clubs import ClubInvitationRow as ClubInvitationRow
from .clubs import ClubMemberRow as ClubMemberRow
from .clubs import ClubRemovalRow as ClubRemovalRow
from .clubs import ClubRow as ClubRow
from .clubs import ClubTokenRow as ClubTokenRow
from .games import DealRow as DealRow
from .games import EventRow as EventRow
from .games import GameRow as GameRow
from .games import IdempotencyKeyRow as IdempotencyKeyRow
from .games import MessageRow as MessageRow
from .games import RestoreMarksRow as RestoreMarksRow
from .games import ReviewRow as ReviewRow
from .games import SeatRow as SeatRow
from .games import ShareRow as ShareRow
from .mail import MailboxRow as MailboxRow
from .mail import NoticeRow as NoticeRow
from .mail import ReplyRow as ReplyRow
from .mail import SeatTokenRow as SeatTokenRow
from .mail import SentMailRow as SentMailRow
from .mail import TalkMailedRow as TalkMailedRow
from .mail import TalkReceiptRow as TalkReceiptRow
from .players import ChoreRow as ChoreRow
from .players import CodeRow as CodeRow
from .players import MuteRow as MuteRow
from .players import PlayerRow as PlayerRow
from .players import PushSubscriptionRow as PushSubscriptionRow
from .players import TokenRow as TokenRow
from .players import WebhookRow as WebhookRow
from .ratings import RatingChangeRow as RatingChangeRow
from .ratings import RatingRecordRow as RatingRecordRow
from .ratings import RatingRow as RatingRow
from .seasons import SeasonNewsRow as SeasonNewsRow
from .seasons import SeasonNudgeRow as SeasonNudgeRow
from .seasons import SeasonPlayerRow as SeasonPlayerRow
from .seasons import SeasonRow as SeasonRow
from .seasons import SeasonTableRow as SeasonTableRow
from .server import ClockShiftRow as ClockShiftRow
from .server import HeartbeatRow as HeartbeatRow
from .server import InstallationRow as InstallationRow
from .server import TallyRow as TallyRow
from .server import WakeupRow as WakeupRow
