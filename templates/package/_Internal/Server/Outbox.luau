--!strict
-- What the server tells its clients: one remote call for each of them in a frame, and one more for
-- each request to restore a Humanoid.

local Players = game:GetService("Players")

local Character = require("../Model/Character/Character")
local Characters = require("../Runtime/Characters")
local Messages = require("../Model/Character/Messages")
local Mirror = require("../Model/Character/Mirror")
local ModelEvents = require("../Model/Character/Events")
local Packing = require("../Net/Packing")
local Poise = require("../Model/Rules/Poise")
local Protocol = require("../Net/Protocol")
local Rulebook = require("../Tuning/Rulebook")
local Throws = require("../Model/Rules/Throws")
local Time = require("../Runtime/Time")
local TuningIds = require("../Net/TuningIds")

type Record = Characters.Record

type Listener = {
	Greeted: boolean, -- it has been told all that was going on when it arrived
	Asked: { Model },
}

-- Throws are summed and a pool is sent once, however many pellets landed in the frame.
type Unsent = { Record: Record, Pool: boolean?, Throw: Throws.Throw?, Thrower: Player? }

local MAX_ENDED_POSES = 256 -- for each player, whose client may never start Teeter

local endedPoses: { [Player]: { Model }? } = {} -- until that player's greeting
local listeners: { [Player]: Listener? } = {}
local hasAnswers = false
local news = Protocol.newBatch(false)
local unsent: { Unsent } = {}
local unsentOf: { [Record]: Unsent } = {}

local function unsentFor(record: Record): Unsent
	if not unsentOf[record] then
		unsentOf[record] = { Record = record }
		table.insert(unsent, unsentOf[record])
	end
	return unsentOf[record]
end

local Outbox = {}

--- Tells every client.
function Outbox.post<T>(record: Record, kind: Packing.Kind<T>, message: T, instance: Instance?)
	Protocol.add(news, kind, record.Model, message, instance)
end

function Outbox.entered(record: Record, event: ModelEvents.Event)
	Outbox.post(
		record,
		Packing.Entered,
		Messages.entered(record.Character, event, record.Pinned),
		record.Driver
	)
end

--- One that was meant for an earlier owner is dropped: the handover rules send it again.
function Outbox.throw(record: Record, thrower: Player, throw: Throws.Throw)
	local owed = unsentFor(record)
	owed.Throw = Throws.bothThrows(if owed.Thrower == thrower then owed.Throw else nil, throw)
	owed.Thrower = thrower
end

function Outbox.impact(record: Record, impact: Messages.Impacted, other: BasePart?)
	Outbox.post(record, Packing.Impacted, impact, other)
end

local function addHolds(batch: Protocol.Batch, record: Record)
	local character, grip = record.Character, record.Grip
	local message = {
		Holds = character.Holds,
		Grips = character.Grips,
		CrawlSpeed = character.CrawlSpeed,
		Joint = if grip then grip.Joint else 0,
	}
	Protocol.add(batch, Packing.HoldsChanged, record.Model, message, grip and grip.By :: Instance)
end

function Outbox.holdsChanged(record: Record)
	addHolds(news, record)
end

function Outbox.poolChanged(record: Record)
	unsentFor(record).Pool = true
end

function Outbox.poolBroke(record: Record, result: Poise.Result, source: Instance?)
	local pool = record.Character.Pool
	if pool then
		local message = Messages.poolBroke(pool, result)
		Outbox.post(record, Packing.PoolBroke, message, source)
		unsentFor(record).Pool = not Mirror.tellsAll(message, pool)
	end
end

--- Starts to tell a client everything.
function Outbox.greet(player: Player)
	if not listeners[player] then
		listeners[player], hasAnswers = { Greeted = false, Asked = {} }, true
	end
end

function Outbox.isListening(player: Player): boolean
	return listeners[player] ~= nil
end

--- Tells a client all about one character.
function Outbox.answer(player: Player, model: Model)
	local listener = listeners[player]
	if listener and not table.find(listener.Asked, model) then
		hasAnswers = true
		table.insert(listener.Asked, model)
	end
end

--- Call when the server has removed its pose from `model`. A client that is still loading may have
--- received `model` in that pose, so its greeting will say that the pose has ended.
function Outbox.recordPoseEnd(model: Instance)
	for _, player in Players:GetPlayers() do
		local listener = listeners[player]
		if not (listener and listener.Greeted) and model:IsDescendantOf(game) then
			local models = endedPoses[player] or {}
			endedPoses[player] = models
			if #models < MAX_ENDED_POSES and not table.find(models, model :: Model) then
				table.insert(models, model :: Model)
			end
		end
	end
end

function Outbox.dismiss(player: Player)
	listeners[player], endedPoses[player] = nil, nil
end

local function answersFor(player: Player, listener: Listener): Protocol.Batch
	local batch, models = Protocol.newBatch(true), listener.Asked
	local unposedModels: { Model } = endedPoses[player] or {}
	endedPoses[player] = nil
	for _, model in unposedModels do
		Protocol.add(batch, Packing.PoseEnded, model, {})
	end
	local records: { Record } = if listener.Greeted then {} else Characters.all()
	for _, record in records do
		if
			not Character.canAct(record.Character)
			or Character.isImmune(record.Character, Time.now())
		then
			table.insert(models, record.Model)
		end
	end
	for _, model in models do
		local record = Characters.byModel[model]
		local character = if record
			then record.Character
			else Character.newCharacter(Rulebook.current)
		local snapshot = { Character = character, Pinned = record ~= nil and record.Pinned }
		Protocol.add(batch, Packing.Snapshot, model, snapshot, record and record.Driver)
		if record and character.Grips > 0 then
			addHolds(batch, record)
		end
	end
	table.clear(models)
	return batch
end

function Outbox.send(remote: RemoteEvent)
	if not (hasAnswers or news.Writers[1] or unsent[1]) then
		return
	end
	for _, owed in unsent do
		if owed.Throw then
			local kind = if owed.Throw.Replaces then Packing.Redirected else Packing.Thrown
			Outbox.post(owed.Record, kind, { Throw = owed.Throw }, owed.Thrower)
		end
		if owed.Pool and not owed.Record.IsSaved then -- a saved record no longer has its pool
			Outbox.post(owed.Record, Packing.PoolChanged, { Pool = owed.Record.Character.Pool })
		end
	end
	local told = news
	news, unsent, unsentOf, hasAnswers = Protocol.newBatch(false), {}, {}, false
	for _, player in Players:GetPlayers() do
		local listener = listeners[player]
		if not listener then
			continue
		end
		local batches = if listener.Greeted then { told } else {}
		table.insert(batches, answersFor(player, listener))
		if not listener.Greeted then
			listener.Greeted = true
			TuningIds.startAgain()
		end
		Protocol.send(batches, function(...)
			remote:FireClient(player, ...)
		end)
	end
end

return table.freeze(Outbox)
