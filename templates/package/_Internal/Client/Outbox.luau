--!strict
-- What a client tells the server: at most one remote call in a tick.

local Character = require("../Model/Character/Character")
local Characters = require("../Runtime/Characters")
local Handover = require("../Model/Sync/Handover")
local Lifecycle = require("../Playback/Lifecycle")
local Messages = require("../Model/Character/Messages")
local Mirror = require("../Model/Character/Mirror")
local Modes = require("../Model/Character/Modes")
local Packing = require("../Net/Packing")
local Protocol = require("../Net/Protocol")
local RateLimit = require("../Model/Sync/RateLimit")
local Time = require("../Runtime/Time")
local Update = require("../Playback/Update")

type Record = Characters.Record

local batch = Protocol.newBatch(false)
local sentTick = 0

-- Unanswered, and when each may next be asked. One is asked in a tick, so that a crowd that streams
-- in at once stays within the server's rate limit.
local questions: { Model } = {}
local dueAt: { [Model]: number? } = {}

Protocol.add(batch, Packing.Hello, nil, {})

local Outbox = {}

--- Each frame: a driver reports its input, or at least that it is still there.
function Outbox.step(record: Record, now: number)
	local playing = record.Playing
	if not (playing and Lifecycle.isDriving(record)) then
		return
	end
	local report = Mirror.report(record.Character, Update.factsOf(record, now), now)
	if report then
		record.Spoke = now
		Protocol.add(batch, Packing.Report, record.Model, report)
	end
	local limp = playing.Loose == Modes.Loose.All
	local isDue = now - record.Spoke >= Handover.ALIVE_TICKS
		and not Character.isSilent(record.Character)
	if limp ~= (playing.SaidLimp == true) or isDue then
		record.Spoke, playing.SaidLimp = now, limp
		Protocol.add(batch, Packing.Alive, record.Model, { Limp = limp })
	end
end

function Outbox.confirmRestore(record: Record)
	Protocol.add(batch, Packing.RestoreConfirmed, record.Model, {})
end

function Outbox.impact(record: Record, impact: Messages.Impacted, other: BasePart?)
	Protocol.add(batch, Packing.Impacted, record.Model, impact, other)
end

--- Asks the server to cost a stumble that this client drives some balance.
function Outbox.disturb(record: Record, amount: number)
	local since = Messages.shortTick(record.Character.Since)
	Protocol.add(batch, Packing.Disturb, record.Model, { Since = since, Amount = amount })
end

--- Asks the server for all that it knows of a character, again and again until it answers.
function Outbox.ask(model: Model)
	if not dueAt[model] then
		dueAt[model] = 0
		table.insert(questions, 1, model)
	end
end

function Outbox.stopAsking(model: Model)
	if dueAt[model] then
		dueAt[model] = nil
		table.remove(questions, table.find(questions, model))
	end
end

function Outbox.send(remote: RemoteEvent)
	if not (batch.Writers[1] or questions[1]) or Time.now() == sentTick then
		return
	end
	local model = questions[1]
	if model and dueAt[model] :: number <= Time.now() then
		Outbox.stopAsking(model)
		if model:IsDescendantOf(game) then
			Protocol.add(batch, Packing.Ask, model, {})
			dueAt[model] = Time.now() + RateLimit.ASK_AGAIN_TICKS
			table.insert(questions, model)
		end
	end
	local ready = batch
	batch, sentTick = Protocol.newBatch(false), Time.now()
	Protocol.send({ ready }, function(...)
		remote:FireServer(...)
	end)
end

return table.freeze(Outbox)
