--!strict
-- Tells every peer when a limp or launched body hits something.

local Characters = require("../Runtime/Characters")
local Events = require("../Runtime/Events")
local ImpactDetector = require("../Rig/ImpactDetector")
local Messages = require("../Model/Character/Messages")
local Modes = require("../Model/Character/Modes")
local Reentrancy = require("../Runtime/Reentrancy")
local UndoLog = require("../Rig/UndoLog")

type Record = Characters.Record
type Playing = Characters.Playing

local Impacts = {
	-- Each side puts here how it tells the others of an impact.
	send = function(_record: Record, _impact: Messages.Impacted, _other: BasePart?) end,
}

function Impacts.announce(record: Record, impact: Messages.Impacted, other: BasePart?)
	local limb = record.Rig and record.Rig.ByJoint[impact.Joint]
	if limb then
		local normal = Vector3.new(impact.NormalX, impact.NormalY, impact.NormalZ)
		normal = if normal == Vector3.zero then Vector3.yAxis else normal.Unit
		Events.signal(Events.Impacted, record.Model, limb.Part, impact.Speed, other, normal)
		Reentrancy.deliver()
	end
end

--- Driver.
function Impacts.report(record: Record, impact: Messages.Impacted, other: BasePart?)
	record.Struck = record.BodyTick
	Impacts.announce(record, impact, other)
	Impacts.send(record, impact, other)
end

--- Touched may never fire for an onlooker, so the driver listens for everyone.
function Impacts.detect(record: Record, playing: Playing, now: number)
	local rig, detector = playing.Rig, playing.Impacts
	if playing.Control.Root == Modes.Root.Free then
		local listening = detector
			or ImpactDetector.new(rig, function(impact, other)
				Impacts.report(record, impact, other)
			end)
		playing.Impacts = listening
		ImpactDetector.update(listening, now)
	elseif detector then
		playing.Impacts = nil
		UndoLog.undo(detector.Log)
	end
end

return Impacts
