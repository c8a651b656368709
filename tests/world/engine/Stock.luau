-- Roblox's stock Animate and sound scripts, which follow the Humanoid's state.

local Authority = require("./Authority")
local Datatypes = require("./Datatypes")
local Mechanism = require("./Mechanism")
local Node = require("./Node")
local Tracks = require("./Tracks")

local CFrame = Datatypes.CFrame

local Stock = {}

local POLL = 0.1 -- seconds
local WALKING, AUDIBLE, WINDY = 0.75, 0.5, 75 -- studs/s

-- What each state does to the track and to the looping sound. False stops it. A state that is not
-- listed, such as Physics, leaves it playing.
local TRACKS = {
	Running = "idle",
	Jumping = "jump",
	Freefall = "fall",
	Seated = "sit",
	Climbing = "climb",
	Swimming = "swim",
	FallingDown = false,
	GettingUp = false,
	Dead = false,
	PlatformStanding = false,
}
local LOOPS = {
	Running = "footsteps",
	Jumping = false,
	Freefall = "wind",
	Landed = false,
	Seated = false,
	Climbing = "climbing",
	Swimming = "swimming",
	FallingDown = false,
	GettingUp = false,
	Dead = false,
}

-- The tracks are sketches: radians forward of the left and right hips and shoulders.
local function stride(time)
	local swing = 0.6 * math.sin(time * 9)
	return swing, -swing, -swing, swing
end

local function held(hips, shoulders)
	return function()
		return hips, hips, shoulders, shoulders
	end
end

local SWINGS = {
	idle = held(0, 0.05),
	walk = stride,
	jump = held(0.2, 2),
	fall = held(0.2, 2.4),
	sit = held(1.4, 0.4),
	climb = stride,
	swim = stride,
}
local JOINTS = { "Left Hip", "Right Hip", "Left Shoulder", "Right Shoulder" }

local function swingsOf(track, fade, now)
	local swings = if track then { SWINGS[track](now) } else { 0, 0, 0, 0 }
	if fade and now < fade.at + fade.seconds then
		for index, old in swingsOf(fade.from, fade.before, fade.at) do
			swings[index] = math.lerp(old, swings[index], (now - fade.at) / fade.seconds)
		end
	end
	return swings
end

-- Animate plays a track only when it wants another, whatever has become of the last.
local function want(humanoid, track)
	if track ~= humanoid.wanted then
		humanoid.wanted = track
		Tracks.playStock(humanoid, track)
	end
end

-- What the Animator writes, or nil once nothing is playing. A fade ends on the rest pose.
function Stock.pose(humanoid)
	local now, fade, pose = humanoid.peer.world.now, humanoid.fade, {}
	if not (humanoid.track or (fade and now < fade.at + 1.5 * fade.seconds)) then
		return nil
	end
	for index, swing in swingsOf(humanoid.track, fade, now) do
		local r6 = JOINTS[index] -- whose joints swing about Z, which points outward
		pose[r6] = CFrame.Angles(0, 0, if string.find(r6, "^Left") then -swing else swing)
		pose[(string.gsub(r6, " ", ""))] = CFrame.Angles(swing, 0, 0)
	end
	return pose
end

function Stock.stateChanged(humanoid, state)
	if TRACKS[state] ~= nil then
		humanoid.cue = state
	end
	if LOOPS[state] ~= nil then
		humanoid.loop = LOOPS[state]
	end
end

local function playerOf(humanoid)
	local character = (humanoid.origin or humanoid).parent
	return character and Node.findCharacterClient(character)
end

-- Animate runs on a player's own client, and on the server for an NPC or under server authority.
function Stock.animate(humanoid, speed)
	local peer = humanoid.peer
	local forNpcs = peer.world.options.stockAnimate ~= "Players" and peer.world.server
	local player = playerOf(humanoid)
	if player and Authority.isOn(peer) then
		player = peer.world.server
	end
	if peer ~= (player or forNpcs) then
		return
	end
	local polls = peer.world.now >= (humanoid.nextPoll or 0)
	humanoid.nextPoll = if polls then peer.world.now + POLL else humanoid.nextPoll
	local track = TRACKS[humanoid.cue or "Running"]
	if track == "swim" and humanoid.props.RigType.Name == "R6" then
		track = "walk"
	end
	if humanoid.state == "Running" then
		want(humanoid, if speed > WALKING then "walk" else "idle")
	elseif track ~= "idle" and (track or polls) then
		want(humanoid, track or nil)
	end
end

-- The loop that a client hears from a character, or nil. An NPC makes none.
function Stock.sound(humanoid, root)
	local player = not humanoid.peer.isServer and playerOf(humanoid)
	local loop = if humanoid.loop == nil then "footsteps" else humanoid.loop
	local speed = vector.magnitude(Mechanism.of(root).velocity)
	local silent = not player
		or (loop == "footsteps" and not (player.heldKey and speed > AUDIBLE))
		or (loop == "wind" and speed <= WINDY)
	return not silent and loop or nil
end

return Stock
