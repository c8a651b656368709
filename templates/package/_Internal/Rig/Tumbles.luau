--!strict
-- On the driver: keeps a limp body rolling down stairs, for as long as the model has it tumbling.

local Character = require("../Model/Character/Character")
local Facts = require("../Model/Rules/Facts")
local Playback = require("../Model/Character/Playback")
local Probes = require("./Probes")
local Probing = require("../Model/Surroundings/Probing")
local Records = require("../Model/Motion/Records")
local Rig = require("../Rig")
local Sensor = require("./Sensor")
local Tumbling = require("../Model/Motion/Tumbling")

local watched: Rig.Rig? = nil -- during a look

local probe = Probing.newProbe(function(asking: Probing.Probe)
	Probes.answer(asking, watched :: Rig.Rig)
end, function() end)

local Tumbles = {}

--- Each frame, after `Sensor.read`.
function Tumbles.guide(sensor: Sensor.Sensor, body: Records.Body, character: Character.Character)
	watched = sensor.Rig
	Playback.guideTumble(body, sensor.Senses, character, probe)
	watched = nil
end

--- Each frame. It leaves the body's drop to gravity and the steps.
function Tumbles.roll(rig: Rig.Rig, body: Records.Body, floor: Facts.Floor, seconds: number)
	if not (body.Nearby and body.Nearby.Roll > 0) then
		return
	end
	local origin, moment, momentum, mass = rig.Root.Position, Vector3.zero, Vector3.zero, 0
	local before = {} -- limbs may share an assembly, so all are read before any is written
	for place, limb in rig.Limbs do
		local part = limb.Part
		before[place] = { part.AssemblyLinearVelocity, part.AssemblyAngularVelocity }
		local partMass = Rig.getPartMass(part)
		moment += (part.Position - origin) * partMass
		momentum += before[place][1] * partMass
		mass += partMass
	end
	local carry = Vector3.new(floor.VelocityX, floor.VelocityY, floor.VelocityZ)
	local centre, mean = origin + moment / mass, momentum / mass - carry
	local share, x, y, z, spinX, spinY, spinZ =
		Tumbling.rolling(body, mean.X, mean.Y, mean.Z, seconds)
	local velocity, spin = Vector3.new(x, y, z) + carry, Vector3.new(spinX, spinY, spinZ)
	for place, limb in rig.Limbs do
		local part = limb.Part
		local wanted = velocity + spin:Cross(part.AssemblyCenterOfMass - centre)
		part.AssemblyLinearVelocity = before[place][1]:Lerp(wanted, share)
		part.AssemblyAngularVelocity = before[place][2]:Lerp(spin, share)
	end
end

return table.freeze(Tumbles)
