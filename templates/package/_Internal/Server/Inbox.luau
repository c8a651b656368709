--!strict
-- What the server hears from clients. None of it is trusted: whatever is malformed, from the wrong
-- player, about another stumble or over the rate limit is dropped without a word.

local Characters = require("../Runtime/Characters")
local ImpactRules = require("../Model/Rules/Impacts")
local Impacts = require("../Playback/Impacts")
local Messages = require("../Model/Character/Messages")
local Outbox = require("./Outbox")
local Packing = require("../Net/Packing")
local Protocol = require("../Net/Protocol")
local RateLimit = require("../Model/Sync/RateLimit")
local Reactions = require("../Model/Character/Reactions")
local SpeedBound = require("../Model/Rules/SpeedBound")
local Step = require("../Model/Character/Step")
local Time = require("../Runtime/Time")
local Transitions = require("./Transitions")

local allowances: { [Player]: RateLimit.Allowance } = {}
local sender: Player -- of the call that is being read

local function affords(cost: number): boolean
	allowances[sender] = allowances[sender] or RateLimit.newAllowance(Time.now())
	return RateLimit.spend(allowances[sender], cost, Time.now())
end

-- The record of a body that the sender drives. Anything from its driver is a sign of life.
local function driven(model: Model?): Characters.Record?
	local record = model and Characters.byModel[model]
	if
		not (
			affords(RateLimit.MESSAGE_COST)
			and record
			and record.Lease
			and record.Driver == sender
		)
	then
		return nil
	end
	record.Lease.Handover.Heard = Time.now()
	return record
end

local function isAbout(record: Characters.Record, since: number): boolean
	return since == Messages.shortTick(record.Character.Since)
end

local handlers: Protocol.Handlers = {}

handlers[Packing.Hello] = function()
	if affords(RateLimit.MESSAGE_COST) then
		Outbox.greet(sender)
	end
end

handlers[Packing.Ask] = function(model: Model?)
	if affords(RateLimit.ANSWER_COST) and model then
		Outbox.answer(sender, model)
	end
end

handlers[Packing.Alive] = function(model: Model?, message: Messages.Alive)
	local record = driven(model)
	if record and record.Lease then
		record.Lease.Handover.OwnerIsLimp = message.Limp
	end
end

handlers[Packing.RestoreConfirmed] = function(model: Model?)
	local record = model and Characters.byModel[model]
	local lease = record and record.Lease
	if affords(RateLimit.MESSAGE_COST) and lease and lease.Owner == sender then
		lease.Handover.ConfirmedTick = lease.Handover.ConfirmedTick or Time.now()
	end
end

-- Returns the distance from the root of `record` to the bounding box of `part`, in studs.
local function measureDistance(record: Characters.Record, part: BasePart): number
	if not (record.Rig and part:IsDescendantOf(workspace)) then
		return math.huge
	elseif part:IsA("Terrain") then
		return 0
	end
	local offset = part.CFrame:PointToObjectSpace(record.Rig.Root.Position)
	return (offset:Abs() - part.Size / 2):Max(Vector3.zero).Magnitude
end

-- Validated, so that a driver can claim no more impacts, and no faster ones, than a body can have.
handlers[Packing.Impacted] = function(model: Model?, impact: Messages.Impacted, claimed: unknown)
	local record, now = driven(model), Time.now()
	if not (record and Step.mayBeLimp(record.Character)) then
		return
	end
	local last = record.LastImpact or ImpactRules.noImpactYet()
	local x, y, z = impact.NormalX, impact.NormalY, impact.NormalZ
	local tick = ImpactRules.believedTick(Messages.fullTick(impact.Tick, now), now)
	local isPart = typeof(claimed) == "Instance" and claimed:IsA("BasePart")
	local other = if isPart then claimed :: BasePart else nil
	local maxSpeed = SpeedBound.getMaxSpeed(record.Character.Timers.SpeedBound)
	local distance, scale = if other then measureDistance(record, other) else 0, record.Facts.Scale
	if other and other.Anchored and ImpactRules.isWithinContactRange(distance, scale) then
		maxSpeed += other.AssemblyLinearVelocity.Magnitude -- such as a conveyor's
	end
	impact.Speed = math.min(impact.Speed, maxSpeed)
	other = if ImpactRules.isWithinLagRange(distance, maxSpeed, scale) then other else nil
	record.LastImpact = last
	if
		affords(RateLimit.ANSWER_COST)
		and ImpactRules.judge(last, impact.Speed, x, y, z, record.Facts.Scale, tick)
	then
		Outbox.impact(record, impact, other)
		Impacts.announce(record, impact, other)
	end
end

handlers[Packing.Report] = function(model: Model?, message: Messages.Report)
	local record, now = driven(model), Time.now()
	if record and isAbout(record, message.Since) then
		Transitions.apply(record, Step.hear(record.Character, message.Change, now), now)
	end
end

handlers[Packing.Disturb] = function(model: Model?, message: Messages.Disturb)
	local record = driven(model)
	if record and isAbout(record, message.Since) then
		Reactions.disturb(record.Character, message.Amount, 0, 0, 0)
	end
end

local Inbox = {}

function Inbox.receive(player: Player, payload: unknown, ...: unknown)
	sender = player
	if
		player.Parent ~= nil
		and affords(RateLimit.CALL_COST)
		and type(payload) == "buffer"
		and buffer.len(payload) <= RateLimit.MOST_BYTES
	then
		Protocol.dispatch(handlers, payload, ...)
	end
end

function Inbox.dismiss(player: Player)
	allowances[player] = nil
end

return table.freeze(Inbox)
